package provider

import "context"

// Count is what one request consumed.
type Count struct {
	// Input includes both kinds of cached token, and Output reasoning.
	Input, CacheRead, CacheWrite, Output int
	// Cost is what the server says that it charged, in US dollars.
	Cost *float64
	// Estimated is set when the server gave no count, or only an early one.
	Estimated bool
}

// Meter stands before and after each request to one model.
type Meter interface {
	// Admit refuses a request that may not be made.
	Admit(ctx context.Context) error
	// Count takes what the last request that was admitted has consumed.
	Count(Count)
}
