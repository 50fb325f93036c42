package api

// Workflows are short programs of steps, which serve as tools or answer for an agent.
type Workflows struct{ caller }
