package provider

// PictureTypes returns the media types of the pictures that a service takes.
func (p Provider) PictureTypes() []string {
	switch {
	case p.Preset == PresetXAI, p.Preset == PresetOllama, p.Preset == PresetLMStudio, p.Preset == PresetLlamaServer:
		return []string{"image/png", "image/jpeg"}
	// OpenAI refuses a GIF that moves.
	case p.Kind == Gemini, p.Kind == OpenAI:
		return []string{"image/png", "image/jpeg", "image/webp"}
	default:
		return []string{"image/png", "image/jpeg", "image/webp", "image/gif"}
	}
}
