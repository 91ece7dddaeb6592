"""The full-screen app, and the only place that imports Textual."""
