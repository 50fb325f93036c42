package protocol

// Share is a conversation's read-only page.
type Share struct {
	// Path is where the server has it.
	Path string `json:"path"`
	// Title is as the page has it, masked.
	Title string `json:"title"`
	// Public lets in anyone with the link. Otherwise it is for the starter and administrators, signed in.
	Public bool `json:"public"`
	// Reasoning and Tools add those to the messages.
	Reasoning bool `json:"reasoning"`
	Tools     bool `json:"tools"`
}

// ShareChange sets those of a page's switches that are present.
type ShareChange struct {
	Conversation string `json:"conversation"`
	Public       *bool  `json:"public,omitempty"`
	Reasoning    *bool  `json:"reasoning,omitempty"`
	Tools        *bool  `json:"tools,omitempty"`
}

// SharePart asks for a part of a page, with labels in a language.
type SharePart struct {
	Conversation string `json:"conversation"`
	Language     string `json:"language"`
	// From is the Next of the part before.
	From string `json:"from,omitempty"`
}

// SharePreview is a part of a page, as HTML that loads nothing.
type SharePreview struct {
	HTML string `json:"html"`
	// Next is empty in the last part.
	Next string `json:"next"`
	// Files are those of this part that readers can download.
	Files []SharedFile `json:"files,omitempty"`
}

// SharedFile is a file as a page's readers get it.
type SharedFile struct {
	Name string `json:"name"`
	// Address is where the starter gets it, whether or not anything is served.
	Address string `json:"address"`
}

// ExportShared is the whole of a conversation's page, as one HTML file.
const ExportShared ExportFormat = "shared"
