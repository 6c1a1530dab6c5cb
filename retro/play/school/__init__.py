"""The school of Calculation, for both programs: pencil marks, the guide and the lessons."""
