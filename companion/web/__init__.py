"""The pages and their JSON routes. Routes parse, call and answer; see docs/api.md."""
