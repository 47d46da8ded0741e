"""From a query to its candidates: sources propose, and filters revise."""
