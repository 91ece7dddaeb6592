"""The app's shortcuts, by what they do. One key may do different things on different pages."""

# On most pages
BACK = "escape"
HELP = "?"
PALETTE = ":"
SET_UP = "/"
STATISTICS = "#"

# On the menu
WORDLE = "1"
MASTERMIND = "2"
JOTTO = "3"
CALENDAR = "c"
CHALLENGE = "x"
COACH = "a"
DAILY = "d"
NEWSPAPER = "n"
SETTINGS = "o"

# In a round
AIDS = ";"
COUNT = ","
DRAW_SECRET = "tab"
FINDER = "="
GIVE_UP = "!"
GUESS_ANYWAY = "*"
HINT = "."
HOLD_PEG = " "
LIST = "tab"
MARK_COLOURS = ";"
MARK_LETTERS = " "
MATHS = "%"
SKIP_PLACE = " "

# With several boards
ALL_BOARDS = "0"
NEXT_BOARD = ">"
PREVIOUS_BOARD = "<"

# After a round
PLAY_AGAIN = "enter"
REVIEW = "r"
SHARE = " "

# In the assistant
BEST_OPENERS = "*"
CLEAR = "!"
LOG_GAME = "enter"

# In a review
NEXT_VIEW = "tab"
NEXT_WORDS = "pagedown"
OTHER_PLAYER = "right"
RETRY = "enter"
UNDO_LOG = "-"

# In the statistics
IMPORT = "b"
NEXT_PAGE = "right"
NEXT_GRAPH = "s"

# In the prompts for a secret and for a challenge
GET_CODE = "tab"
MAKE_CHALLENGE = "tab"
