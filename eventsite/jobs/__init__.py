"""Long work as jobs made of steps. The rows are the truth: the broker only wakes workers up."""
