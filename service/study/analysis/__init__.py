"""From a study's answers to its report. The server never imports this."""
