"""Systems scored on rating sets: the plan, its scores and the tables of results."""
