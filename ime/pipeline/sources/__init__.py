"""Each source takes a query and yields candidates, best first."""
