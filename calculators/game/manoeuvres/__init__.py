"""Each manoeuvre, written once, as a procedure."""
