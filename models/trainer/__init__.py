"""Makes weights and scores them. Reading labels and scoring a model do not need torch."""
