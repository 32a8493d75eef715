"""The report: what is found about a set, as one page of HTML."""
