package registry

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/provider/catalogue"
	"parley/internal/provider/wire"
)

const (
	maxName        = 64
	maxKey         = 8192
	maxExtraModels = 500
)

// fromDraft checks a draft and fills in what it leaves out, but for the id.
func (r *Registry) fromDraft(draft provider.Draft) (wire.Endpoint, error) {
	draft.Name, draft.URL = strings.TrimSpace(draft.Name), strings.TrimSpace(draft.URL)
	preset, err := presetOf(draft)
	if err != nil {
		return wire.Endpoint{}, err
	}
	p := provider.Provider{Preset: preset.ID, Kind: cmp.Or(draft.Kind, preset.Kind, provider.Compatible)}
	if !slices.Contains([]provider.Kind{provider.Anthropic, provider.OpenAI, provider.Gemini, provider.Compatible}, p.Kind) {
		return wire.Endpoint{}, invalid("the kind %q is not anthropic, openai, gemini or compatible", p.Kind)
	}
	if cmp.Or(draft.URL, preset.URL) == "" {
		return wire.Endpoint{}, fault.New(fault.BadURL, "This provider needs an address. Enter one like https://api.example.com/v1.").With("url", "")
	}
	if p.URL, err = provider.CleanURL(cmp.Or(draft.URL, preset.URL)); err != nil {
		return wire.Endpoint{}, err
	}
	address, _ := url.Parse(p.URL)
	p.Local = provider.IsLocal(p.URL)
	p.Name = cmp.Or(draft.Name, preset.ID, fmt.Sprintf("%.60s", address.Hostname()))
	if !validName(p.Name) {
		return wire.Endpoint{}, fault.New(fault.BadName, "A provider's name must be one line of at most %d characters, with no slash. Choose another.", maxName)
	}
	if p.ExtraModels, err = extraModels(append(slices.Clip(draft.ExtraModels), deploymentIn(address))); err != nil {
		return wire.Endpoint{}, err
	}
	key, err := cleanKey(draft.Key)
	if err != nil {
		return wire.Endpoint{}, err
	}
	// A short key is a placeholder, which may well be the server's name.
	if len(key) >= 16 && strings.Contains(strings.Join(append([]string{p.URL, p.Name}, p.ExtraModels...), " "), key) {
		return wire.Endpoint{}, invalid("the key also appears in the address, the name or a model, which are not kept secret")
	}
	if _, official := provider.PresetAt(p.URL); official && key == "" {
		return wire.Endpoint{}, fault.New(fault.KeyNeeded, "%s needs a key. Paste one, or name its variable with --key-env.", p.Name).With("provider", p.Name)
	}
	p.HasKey = key != ""
	return wire.Endpoint{Provider: p, Key: key, HTTP: r.http}, nil
}

// presetOf returns the preset that a draft names, or that its address, name or kind implies.
func presetOf(draft provider.Draft) (provider.Preset, error) {
	if draft.Preset != "" {
		preset, found := provider.FindPreset(draft.Preset)
		if !found {
			return preset, invalid("there is no preset %q", draft.Preset)
		}
		return preset, nil
	}
	if preset, found := provider.PresetAt(draft.URL); found {
		// OpenAI and Azure speak Chat Completions too, and keep their ways when they do.
		if cmp.Or(draft.Kind, preset.Kind) == preset.Kind || (preset.Kind == provider.OpenAI && draft.Kind == provider.Compatible) {
			return preset, nil
		}
		return provider.Preset{}, nil
	}
	if preset, found := provider.FindPreset(strings.ToLower(draft.Name)); found && cmp.Or(draft.Kind, preset.Kind) == preset.Kind {
		return preset, nil
	}
	if draft.URL != "" {
		return provider.Preset{}, nil
	}
	preset, _ := provider.FindPreset(string(draft.Kind))
	return preset, nil
}

func validName(name string) bool {
	return utf8.ValidString(name) && utf8.RuneCountInString(name) <= maxName &&
		!strings.ContainsFunc(name, func(r rune) bool { return r == '/' || !unicode.IsGraphic(r) })
}

// deploymentIn returns the deployment named by an address copied from Azure's portal, or "".
func deploymentIn(address *url.URL) string {
	_, rest, _ := strings.Cut(address.Path, "/openai/deployments/")
	deployment, _, _ := strings.Cut(rest, "/")
	return deployment
}

func extraModels(given []string) ([]string, error) {
	ids := []string{}
	for _, id := range given {
		if id = strings.TrimSpace(id); id == "" || slices.Contains(ids, id) {
			continue
		}
		if !catalogue.ValidID(id) || len(ids) == maxExtraModels {
			return nil, invalid("it may have up to %d extra models, each one short line", maxExtraModels)
		}
		ids = append(ids, id)
	}
	return ids, nil
}

// cleanKey drops what comes along when a key is copied from a page or a file.
func cleanKey(key string) (string, error) {
	key = strings.Trim(strings.TrimSpace(key), "\"'\ufeff\u200b")
	key = strings.TrimSpace(strings.TrimPrefix(key, "Bearer "))
	if len(key) > maxKey || strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", invalid("the key holds spaces or unusual characters, or is over 8 KB, so copy it again")
	}
	return key, nil
}

func invalid(format string, args ...any) error {
	detail := fmt.Sprintf(format, args...)
	return fault.New(fault.Invalid, "The provider cannot be saved: %s. Correct it and try again.", detail).With("detail", detail)
}

func nameTaken(name string) error {
	return fault.New(fault.NameTaken, "There is already a provider called %s. Choose another name, or remove that one.", name).With("name", name)
}

// freeName returns name, with a number if it is taken.
func freeName(records []Record, name string) string {
	free := name
	for number := 2; indexOfName(records, free) >= 0; number++ {
		free = fmt.Sprintf("%s-%d", name, number)
	}
	return free
}
