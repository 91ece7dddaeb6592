"""The least that a Textual app can be: the yardstick for start-up and typing."""

from textual.app import App
from textual.widgets import Static


class Bare(App):
    def compose(self):
        yield Static("ready")

    def on_key(self, event):
        self.query_one(Static).update(f"pressed {event.key}", layout=False)


if __name__ == "__main__":
    Bare().run()
