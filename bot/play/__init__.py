"""The one write path: authorise, apply and record; undo; ticks and deadlines."""
