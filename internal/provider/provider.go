// Package provider describes model services and their models. It links no SDK,
// so clients may import it; the packages below it do the work.
package provider

import (
	"slices"

	"parley/internal/access"
	"parley/internal/fault"
)

// Kind is a wire format.
type Kind string

// The wire formats.
const (
	Anthropic  Kind = "anthropic"  // Messages
	OpenAI     Kind = "openai"     // Responses
	Gemini     Kind = "gemini"     // streamGenerateContent
	Compatible Kind = "compatible" // Chat Completions
)

// Provider is a connected model service. Its key is kept elsewhere.
type Provider struct {
	ID string `json:"id"`
	// Name is unique to its owner, has no slash, and starts the Ref of its models.
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// URL is the base address.
	URL string `json:"url"`
	// Preset is the ID of the preset that it was made from, if any.
	Preset string `json:"preset"`
	HasKey bool   `json:"hasKey"`
	// KeyNames are those of its further keys, which an agent may use in place of the main one.
	KeyNames []string `json:"keyNames,omitempty"`
	// Local is true for a server on this machine or its private network, which works offline.
	Local      bool `json:"local"`
	ModelCount int  `json:"modelCount"`
	// ExtraModels are model ids that the user added by hand, such as Azure deployments.
	ExtraModels []string `json:"extraModels"`
}

// ShownTo has only the person's own keys, and for a member no address.
func (p Provider) ShownTo(person access.Account) Provider {
	p.KeyNames = slices.DeleteFunc(slices.Clone(p.KeyNames), func(name string) bool { return access.KeyHolder(name) != person.ID })
	if !person.IsAdmin() {
		p.URL, p.ExtraModels = "", []string{}
	}
	return p
}

// Draft is what a person gives to connect a provider. Empty fields are filled from the preset.
type Draft struct {
	Preset      string   `json:"preset,omitempty"`
	Name        string   `json:"name,omitempty"`
	Kind        Kind     `json:"kind,omitempty"`
	URL         string   `json:"url,omitempty"`
	Key         string   `json:"key,omitempty"`
	ExtraModels []string `json:"extraModels,omitempty"`
}

// Preset is a known service.
type Preset struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	Kind  Kind   `json:"kind"`
	// URL is empty where each customer has their own.
	URL      string `json:"url"`
	NeedsKey bool   `json:"needsKey"`
	// KeyPage is where a person gets a key.
	KeyPage string `json:"keyPage"`
	// KeyPrefix starts this service's keys and no other's. It only suggests a preset.
	KeyPrefix string `json:"keyPrefix"`
}

// Model is one model of one provider.
type Model struct {
	// Ref is PROVIDER/MODEL: the provider's Name, a slash, and ID.
	Ref  string `json:"ref"`
	ID   string `json:"id"`
	Name string `json:"name"`
	// Maker is who trained it, for its icon: anthropic, openai, google, meta,
	// mistral, deepseek, qwen, xai, moonshot, zhipu, microsoft, cohere,
	// minimax, huggingface, or empty.
	Maker    string `json:"maker"`
	Provider string `json:"provider"`
	Local    bool   `json:"local"`
	// Context and MaxOutput are in tokens, and 0 when unknown.
	Context   int  `json:"context"`
	MaxOutput int  `json:"maxOutput"`
	Reasons   bool `json:"reasons"`
	// NeverReasons is set when it is known not to. With neither, Deep is tried.
	NeverReasons bool `json:"neverReasons,omitempty"`
	// Searches is true when its provider can search the web for it.
	Searches bool `json:"searches"`
	// Blind is set when it is known to take no pictures. Otherwise it takes those of PictureTypes.
	Blind        bool     `json:"blind,omitempty"`
	PictureTypes []string `json:"pictureTypes,omitempty"`
	// ReadsPDF is true when it takes a PDF as it is.
	ReadsPDF bool `json:"readsPdf,omitempty"`
	// Efforts are the reasoning levels that it takes, weakest first.
	Efforts []string `json:"efforts,omitempty"`
	Price   *Price   `json:"price,omitempty"`
}

// Price is US dollars per million tokens.
type Price struct {
	Input      float64 `json:"input"`
	Output     float64 `json:"output"`
	CacheRead  float64 `json:"cacheRead"`
	CacheWrite float64 `json:"cacheWrite"`
}

// LocalState is how far the set-up of a local model has come.
type LocalState string

// The states of a local set-up.
const (
	LocalMissing  LocalState = "missing"   // Ollama is not installed
	LocalIdle     LocalState = "installed" // nothing is under way
	LocalStarting LocalState = "starting"
	LocalPulling  LocalState = "pulling"
	LocalReady    LocalState = "ready"
	LocalFailed   LocalState = "failed"
)

// LocalSetup is the progress of getting a model through Ollama.
type LocalSetup struct {
	State LocalState `json:"state"`
	// Model is the recommended model.
	Model string `json:"model"`
	// Completed and Total are bytes.
	Completed int64 `json:"completed"`
	Total     int64 `json:"total"`
	// InstallCommand installs Ollama on this system, where one command can.
	InstallCommand string       `json:"installCommand"`
	Error          *fault.Error `json:"error,omitempty"`
}
