package api

// Usage is what the models were asked, and what that cost.
type Usage struct{ caller }
