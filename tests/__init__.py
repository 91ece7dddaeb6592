import os

# As in the app. The tests run in several processes, where numpy's own threads would only compete.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
