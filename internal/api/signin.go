package api

// SignIns are the browsers that are signed in, and the ways in.
type SignIns struct{ caller }
