package api

// Computer is the control of the desktop that an agent may have.
type Computer struct{ caller }
