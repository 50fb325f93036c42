package fault

// What is wrong with a workflow's file.
const (
	// BadWorkflow refuses a file with mistakes.
	BadWorkflow Code = "bad_workflow" // line, detail

	NotYAML        Code = "not_yaml" // detail
	NeedsQuotes    Code = "needs_quotes"
	UnknownField   Code = "unknown_field"  // name, known
	RepeatedField  Code = "repeated_field" // name
	MissingField   Code = "missing_field"  // name
	WantsText      Code = "wants_text"
	WantsFields    Code = "wants_fields"
	WantsSteps     Code = "wants_steps"
	OneKind        Code = "one_kind"     // known
	BadCode        Code = "bad_code"     // name, most
	BadVariable    Code = "bad_variable" // name
	BadType        Code = "bad_type"     // known
	BadDefault     Code = "bad_default"
	BadExpression  Code = "bad_expression" // detail
	UnclosedValue  Code = "unclosed_value"
	ValueAsCommand Code = "value_as_command"
	UnknownAgent   Code = "unknown_agent"    // name, known
	UnknownTool    Code = "unknown_tool"     // name
	NotAnswerable  Code = "not_answerable"   // name
	Answered       Code = "answered"         // name
	NeedsDefault   Code = "needs_default"    // name
	WorkflowTooBig Code = "workflow_too_big" // most
)

// Why a run ended early.
const (
	BadInputs  Code = "bad_inputs"  // detail
	StepFailed Code = "step_failed" // line, detail
)
