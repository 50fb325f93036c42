package api

// Credits are what people pay with for the house key.
type Credits struct{ caller }
