// Package acptest is a scripted ACP agent for tests. Build acptest/cmd, or call
// Main in a TestMain and give Command to Parley.
//
// The last text block of a prompt is its script, a step on each line or between
// " ;; ". A line that is no step is said back after "You said: ". In TEXT, \n is a new line.
//
//	say TEXT, think TEXT   a piece of the answer, or of the reasoning
//	plan A|B|C             a plan, and then the same with A done and B under way
//	edit PATH TEXT         write a file, with permission, and say "Edited." or "Denied."
//	run LINE               with permission, give LINE as live output and end with status 0; nothing is
//	                       run. "false" ends with 1, "sleep" lasts until a cancel, "yes" gives 200 KB
//	read PATH              ask the client for a file, and say its text or the error
//	write PATH TEXT        ask the client to write one, and say "Written." or the error
//	form                   ask for a name, a colour and an age, and say the action and the content
//	goal OBJECTIVE         set a goal; /goal does the same. Setting or resuming one from outside
//	                       makes it say "Working on OBJECTIVE." with no prompt
//	later STEP             do a step once the prompt has ended
//	image, usage           a picture; the context's fill, and one more cent of cost
//	mode ID                change its own mode
//	burst N                N pieces of answer: "0 ", "1 ", …
//	calls N                N finished tool calls
//	wait [MS]              pause, by default until a cancel
//	listen                 pause until a steering message, whose steps follow the prompt's own
//	mcp SERVER TOOL [JSON] call a tool of a stdio MCP server that it was given, and say the result or the error
//	server NAME            say how it was told to reach that server, as JSON
//	hang                   never answer, nor heed a cancel
//	die [TEXT]             write TEXT as error output, and exit with status 3
//	rubbish, banner        a broken message; a harmless line that is no message
//	fail TEXT, stop REASON answer the prompt with an error, or with that stop reason
//	send JSON              any session update, as it is
//	history                say all that the session's earlier prompts held, and the rest of this one
//	settings, env NAME     say its settings and its MCP servers; say a variable
//	pid                    say its process id
//
// It has the settings model (small, large), depth (low, high) and mode (default,
// auto), and starts in auto, where it asks for nothing. Its commands are /goal and /review.
// Variables change it:
//
//	ACPTEST_STATE=DIR      keep sessions there, so that it can load one, which it replays
//	ACPTEST_SIGN_IN=FILE   need a sign-in until that file exists; the method "browser" makes it
//	ACPTEST_QUIRKS=A,B     late-replay (after the response), stuck-mode (it stays in auto), old-settings
//	                       (modes and models), blind (no pictures or resources), mute (no answer to anything),
//	                       resumes (in place of loading, and still replays), terse (it answers either with null),
//	                       forks (with ACPTEST_STATE), steers, and with that late-steering (it takes no message,
//	                       and says so after the prompt's end) or failed-steering (it answers with an error)
package acptest
