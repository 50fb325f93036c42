package builtin

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // Windows and small containers have no zone files.

	"parley/internal/tool"
)

//go:embed current_time.md
var timeDescription string

const timeSchema = `{"type":"object","properties":{
"timezone":{"type":"string","description":"An IANA name such as Asia/Taipei. Leave it out for the user's own zone."}
},"additionalProperties":false}`

type timeArguments struct {
	Timezone string `json:"timezone"`
}

func currentTime(_ context.Context, arguments timeArguments) (tool.Result, error) {
	zone, label := time.Local, "the user's time zone"
	if name := strings.TrimSpace(arguments.Timezone); name != "" {
		var err error
		if zone, err = time.LoadLocation(name); err != nil {
			return tool.Result{}, fmt.Errorf("%q is not a time zone; use an IANA name such as Asia/Taipei", name)
		}
		label = name
	}
	return tool.Result{Text: time.Now().In(zone).Format("Monday, 2006-01-02 15:04:05 UTC-07:00") + " (" + label + ")"}, nil
}
