"""The screens. `page` has what they share, and the others are imported when first opened."""
