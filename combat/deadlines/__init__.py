"""Turn clocks, reminders, absences and what happens when time runs out."""
