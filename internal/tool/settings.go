package tool

// Settings are those of the built-in tools. Their secrets are kept like keys, apart from these.
type Settings struct {
	// AllowedHosts are the private or loopback hosts, each as HOST or HOST:PORT, whose pages may be read.
	AllowedHosts []string `json:"allowedHosts"`
	Search       Search   `json:"search"`
	Mail         Mail     `json:"mail"`
}

// SearchService names a search API.
type SearchService string

// The search services.
const (
	NoSearch SearchService = ""
	Brave    SearchService = "brave"
	Tavily   SearchService = "tavily"
	SearXNG  SearchService = "searxng"
)

// Search is the service for models whose provider has no search of its own.
type Search struct {
	Service SearchService `json:"service"`
	// URL is needed for SearXNG, and replaces the usual address of the others.
	URL string `json:"url"`
}

// MailSecurity is how the connection to a mail server is protected.
type MailSecurity string

// The kinds of protection. Plain is for a server on this machine only.
const (
	StartTLS MailSecurity = "starttls"
	TLS      MailSecurity = "tls"
	Plain    MailSecurity = "plain"
)

// Mail is an SMTP account. It is not set up while Host is empty.
type Mail struct {
	Host     string       `json:"host"`
	Port     int          `json:"port"`
	Security MailSecurity `json:"security"`
	User     string       `json:"user"`
	From     string       `json:"from"`
}

// Skill is a folder with a SKILL.md.
type Skill struct {
	// Name is made of letters, digits, _ and -.
	Name        string `json:"name"`
	Description string `json:"description"`
	Folder      string `json:"folder"`
}
