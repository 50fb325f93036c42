package protocol

// Vitals are the figures that grow if the runtime leaks.
type Vitals struct {
	Goroutines int `json:"goroutines"`
	// Heap is the bytes in use after a collection.
	Heap int `json:"heap"`
}
