package catalogue

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"parley/internal/provider"
)

const maxName = 512

var usualEfforts = []string{"low", "medium", "high"}

// ValidID reports whether id could name a model: one printable line of a sane length.
func ValidID(id string) bool {
	return strings.TrimSpace(id) != "" && len(id) <= maxName && utf8.ValidString(id) && !strings.ContainsFunc(id, unicode.IsControl)
}

// describe fills in what follows from a model's id and its provider.
func describe(p provider.Provider, model provider.Model) provider.Model {
	model.Ref, model.Provider = p.Name+"/"+model.ID, p.Name
	if p.Preset != provider.PresetOllama {
		model.Local = p.Local
	}
	if !ValidID(model.Name) {
		model.Name = strings.TrimSuffix(model.ID, ":latest")
		if strings.HasSuffix(model.ID, ".gguf") {
			model.Name = strings.TrimSuffix(path.Base(strings.ReplaceAll(model.ID, `\`, "/")), ".gguf")
		}
	}
	model.Searches = searches(p, model.ID)
	model.Maker = cmp.Or(makerOf(model.ID), makerOf(model.Name))
	model.PictureTypes = p.PictureTypes()
	model.ReadsPDF = model.ReadsPDF || readsPDF(p, model)
	if len(model.Efforts) == 0 && !model.NeverReasons {
		model.Efforts = likelyEfforts(p, model)
		model.Reasons = model.Reasons || len(model.Efforts) > 0
	}
	return model
}

// likelyEfforts guesses the levels of a model that nothing describes. A wrong
// guess costs one rejected request, after which the field is left out.
func likelyEfforts(p provider.Provider, model provider.Model) []string {
	id := path.Base(strings.ToLower(model.ID))
	generation := func(prefix string) byte {
		if rest, found := strings.CutPrefix(id, prefix); found && rest != "" && rest[0] <= '9' {
			return rest[0]
		}
		return 0
	}
	switch {
	case strings.HasPrefix(id, "gpt-oss"), generation("gpt-") >= '5', generation("o") >= '1':
		return usualEfforts
	case p.Kind == provider.Gemini && (generation("gemini-") >= '3' || strings.HasSuffix(id, "-latest")):
		return []string{"low", "high"}
	case p.Preset == provider.PresetGroq && strings.HasPrefix(id, "qwen3"):
		return []string{"none", "default"}
	case model.Reasons && (p.Preset == provider.PresetOllama || p.Preset == provider.PresetMistral):
		return []string{"none", "high"}
	default:
		return nil
	}
}

// words splits an id at everything but letters.
func words(id string) []string {
	return strings.FieldsFunc(strings.ToLower(id), func(r rune) bool { return !unicode.IsLetter(r) })
}

var makers = map[string]string{
	"claude": "anthropic", "gpt": "openai", "chatgpt": "openai", "codex": "openai", "openai": "openai",
	"gemini": "google", "gemma": "google", "llama": "meta", "codellama": "meta",
	"mistral": "mistral", "mixtral": "mistral", "ministral": "mistral", "magistral": "mistral",
	"codestral": "mistral", "devstral": "mistral", "pixtral": "mistral", "mistralai": "mistral",
	"deepseek": "deepseek", "qwen": "qwen", "qwq": "qwen", "grok": "xai", "kimi": "moonshot", "moonshot": "moonshot",
	"glm": "zhipu", "phi": "microsoft", "command": "cohere", "cohere": "cohere", "minimax": "minimax", "smollm": "huggingface",
}

// makerOf goes by the first family named, so a distilled model is its distiller's.
func makerOf(id string) string {
	name := path.Base(id)
	for _, word := range append(words(name), words(id)...) {
		if maker, found := makers[word]; found {
			return maker
		}
	}
	if len(name) > 1 && name[0] == 'o' && unicode.IsDigit(rune(name[1])) {
		return "openai"
	}
	return ""
}

var notForChat = []string{
	"embed", "embedding", "embeddings", "embeddinggemma", "bge", "minilm", "rerank", "reranker", "moderation", "guard",
	"whisper", "tts", "transcribe", "audio", "realtime", "live", "speech", "orpheus", "lyria",
	"dall", "image", "imagen", "imagine", "banana", "flux", "diffusion", "sora", "veo", "video", "ocr",
	"babbage", "davinci", "aqa", "robotics", "computer",
}

// soundsLikeChat judges a model by its id, for lists that say nothing else.
func soundsLikeChat(id string) bool {
	// These of OpenAI's are listed, but not served by the Responses API.
	if strings.HasPrefix(id, "gpt-") && (strings.Contains(id, "-search") || strings.Contains(id, "-instruct")) {
		return false
	}
	return !slices.ContainsFunc(words(path.Base(id)), func(word string) bool { return slices.Contains(notForChat, word) })
}

// undated drops the date of a snapshot, or Ollama's default tag.
func undated(id string) string {
	for _, layout := range []string{"-20060102", "-2006-01-02"} {
		if at := len(id) - len(layout); at > 0 && strings.HasPrefix(id[at:], "-20") {
			if _, err := time.Parse(layout, id[at:]); err == nil {
				return id[:at]
			}
		}
	}
	return strings.TrimSuffix(id, ":latest")
}
