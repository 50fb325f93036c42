package timeline

// Link is a page that a search found or an answer cites.
type Link struct {
	URL   string `json:"url"`
	Title string `json:"title"`
}
