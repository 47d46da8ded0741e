"""Each filter takes a query and its candidates, and yields them revised."""
