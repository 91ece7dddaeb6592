"""The base classes and layout functions with which all the other widgets draw lines of text."""
