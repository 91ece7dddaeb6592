"""Drawing by lines, which every other widget rests on."""
