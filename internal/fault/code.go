package fault

// Code says what went wrong. The view has a translation for each.
type Code string

// Faults of a request. Comments list the values that a code carries.
const (
	Internal        Code = "internal" // detail
	Invalid         Code = "invalid"  // detail
	NotFound        Code = "not_found"
	Busy            Code = "busy"
	EmptyMessage    Code = "empty_message"
	MessageTooLong  Code = "message_too_long"
	QueryTooLong    Code = "query_too_long"
	NotLastTurn     Code = "not_last_turn"
	NotQueued       Code = "not_queued"
	QueueFull       Code = "queue_full"
	TaskEnded       Code = "task_ended"
	MixedWorkspaces Code = "mixed_workspaces"
	BadLink         Code = "bad_link"
	BadImage        Code = "bad_image" // host
)

// Faults of the runtime and its data.
const (
	Disconnected    Code = "disconnected"
	RuntimeFailed   Code = "runtime_failed" // detail
	VersionMismatch Code = "version_mismatch"
	DiskFull        Code = "disk_full"
	StorageFailed   Code = "storage_failed"   // detail
	NewerDatabase   Code = "newer_database"   // path
	DamagedDatabase Code = "damaged_database" // path
	MigrationFailed Code = "migration_failed" // path
	BadSettings     Code = "bad_settings"     // path
)

// Faults of setting up a provider.
const (
	NoModel        Code = "no_model"
	ModelGone      Code = "model_gone" // model
	BadName        Code = "bad_name"
	NameTaken      Code = "name_taken" // name
	BadURL         Code = "bad_url"    // url
	KeyNeeded      Code = "key_needed" // provider
	KeyGone        Code = "key_gone"
	KeyUnavailable Code = "key_unavailable"
	OllamaMissing  Code = "ollama_missing"
	OllamaFailed   Code = "ollama_failed" // detail
)

// Faults of a model request. Each carries provider, and detail when the
// provider said something itself.
const (
	BadKey        Code = "bad_key"
	UnknownModel  Code = "unknown_model" // model
	WrongAddress  Code = "wrong_address" // url
	Unreachable   Code = "unreachable"   // url
	RateLimited   Code = "rate_limited"
	OutOfCredit   Code = "out_of_credit"
	ProviderDown  Code = "provider_down"
	Rejected      Code = "rejected"
	Refused       Code = "refused"
	ContextFull   Code = "context_full"
	StreamCut     Code = "stream_cut"
	StreamSilent  Code = "stream_silent"
	EventTooLarge Code = "event_too_large"
	ReplyTooLarge Code = "reply_too_large"
	EmptyReply    Code = "empty_reply"
)

// Faults of agents, tools and approvals.
const (
	NoAgent         Code = "no_agent"
	BadAgent        Code = "bad_agent"         // detail
	ModelNotAllowed Code = "model_not_allowed" // model
	BadServer       Code = "bad_server"        // detail
	ServerFailed    Code = "server_failed"     // name, detail
	ServerSignIn    Code = "server_sign_in"    // name
	NotSetUp        Code = "not_set_up"
	NoTools         Code = "no_tools"
	AlreadyDecided  Code = "already_decided"
	Expired         Code = "expired"
	NotAPerson      Code = "not_a_person"
)

// Faults of an attached file. Each carries name once it reaches a person.
const (
	FileTooLarge    Code = "file_too_large" // limit
	FileEncrypted   Code = "file_encrypted"
	FileEmpty       Code = "file_empty"
	FileDamaged     Code = "file_damaged"
	FileUnsupported Code = "file_unsupported"
	FileTooHard     Code = "file_too_hard"
	FileUnreadable  Code = "file_unreadable"
	OneFileTooMany  Code = "one_file_too_many"
	TooManyFiles    Code = "too_many_files"
	FileEncoding    Code = "file_encoding"
	FileOtherFormat Code = "file_other_format" // kind, instead
	FileMissing     Code = "file_missing"
	FileIsFolder    Code = "file_is_folder"
)

// Faults of a coding agent. Each carries name, and as detail what it said itself or the end of its error output.
const (
	AgentMissing  Code = "agent_missing"
	AgentSignIn   Code = "agent_sign_in"
	AgentDied     Code = "agent_died" // status
	AgentSilent   Code = "agent_silent"
	AgentGarbled  Code = "agent_garbled"
	AgentFlooded  Code = "agent_flooded"
	AgentFailed   Code = "agent_failed"
	InstallFailed Code = "install_failed"
	BadField      Code = "bad_field" // name is the field's title
)

// Faults of a workspace.
const (
	FolderMissing  Code = "folder_missing" // path
	GitMissing     Code = "git_missing"
	NotARepository Code = "not_a_repository" // path
	GitFailed      Code = "git_failed"       // detail
	MergeConflict  Code = "merge_conflict"   // detail: the files
	Uncommitted    Code = "uncommitted"      // detail: the files
	Unsettled      Code = "unsettled"        // detail: the files
	PartOfMerge    Code = "part_of_merge"    // detail: the files
	SetupFailed    Code = "setup_failed"     // detail
	FolderTooLarge Code = "folder_too_large" // path
	FolderBusy     Code = "folder_busy"      // path
	OtherBranch    Code = "other_branch"     // name, branch
	CheckoutInWay  Code = "checkout_in_way"  // path, detail: the files
	// Outdated is for a restore or a removal whose preview no longer holds.
	Outdated Code = "outdated"
)
