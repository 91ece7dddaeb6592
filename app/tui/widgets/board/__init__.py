"""Boards, tiles and keyboards."""
