package draw

// Theme has the colours for a light or a dark terminal. None of them alone carries a meaning.
type Theme struct {
	Muted, Accent, Good, Warning, Danger Style
	// Panel, Added and Removed are backgrounds.
	Panel, Added, Removed           Style
	Keyword, Literal, Number, Named Style
}

// The themes, in the 256 colours that nearly every terminal has.
var (
	Dark = Theme{
		Muted: ";38;5;246", Accent: ";38;5;147", Good: ";38;5;114", Warning: ";38;5;221", Danger: ";38;5;210",
		Panel: ";48;5;236", Added: ";48;5;22", Removed: ";48;5;52",
		Keyword: ";38;5;183", Literal: ";38;5;151", Number: ";38;5;216", Named: ";38;5;117",
	}
	Light = Theme{
		Muted: ";38;5;241", Accent: ";38;5;56", Good: ";38;5;28", Warning: ";38;5;130", Danger: ";38;5;160",
		Panel: ";48;5;254", Added: ";48;5;194", Removed: ";48;5;224",
		Keyword: ";38;5;90", Literal: ";38;5;22", Number: ";38;5;94", Named: ";38;5;25",
	}
	// Basic is for a terminal that has not said which it is. Its own palette suits its background.
	Basic = Theme{
		Muted: ";2", Accent: ";35", Good: ";32", Warning: ";1;33", Danger: ";31",
		Keyword: ";35", Literal: ";32", Number: ";31", Named: ";36",
	}
)
