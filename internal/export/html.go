package export

import (
	"bufio"
	"cmp"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"io"
	"strings"

	"parley/internal/prose"
	"parley/internal/secret"
	"parley/internal/timeline"
)

//go:embed page.css
var style string

const head = `<!doctype html>
<html lang="%s">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src %s; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="referrer" content="no-referrer">
<meta name="robots" content="noindex, nofollow, noarchive">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
`

// HTML writes one page that has no script, and loads nothing but a shared page's own pictures.
func HTML(to io.Writer, d Document) error {
	p, w, pictures := htmlPage{bufio.NewWriter(to), d.Shared != nil && d.Shared.Framed}, d.labels(), "data:"
	if d.Shared != nil {
		pictures = "'self' data:"
	}
	if p.put(head, w.tag, pictures, d.Title); p.framed {
		p.put("<base target=\"_blank\">\n")
	}
	fmt.Fprintf(p.out, "<style>\n%s</style>\n</head>\n<body>\n<main>\n", style)
	if p.put("<h1 dir=\"auto\">%s</h1>\n", d.Title); d.Shared != nil {
		p.sharedHead(d.Shared, w)
	}
	if err := d.layOut(p); err != nil {
		return err
	}
	if d.Shared != nil {
		p.sharedFoot(d.Shared, w)
	}
	p.put("</main>\n</body>\n</html>\n")
	return p.out.Flush()
}

type htmlPage struct {
	out    *bufio.Writer
	framed bool
}

// put escapes every value.
func (p htmlPage) put(format string, values ...string) {
	escaped := make([]any, len(values))
	for i, value := range values {
		escaped[i] = html.EscapeString(value)
	}
	fmt.Fprintf(p.out, format, escaped...)
}

func (p htmlPage) failure() error {
	_, err := p.out.Write(nil)
	return err
}

func (p htmlPage) speaker(name, detail string, user bool) {
	class := "speaker"
	if user {
		class += " you"
	}
	p.put("<h2 class=\"%s\">%s <small>%s</small></h2>\n", class, name, detail)
}

func (p htmlPage) message(text string) { p.put("<div class=\"message\" dir=\"auto\">%s</div>\n", text) }

func (p htmlPage) prose(text string) {
	p.put("<div class=\"prose\" dir=\"auto\">\n")
	if prose.Tangled(text) {
		p.put("<pre>%s</pre>\n", text)
	} else if strings.Contains(text, secret.Mask) {
		var rendered strings.Builder
		_ = prose.Render(&rendered, []byte(text)) // a builder does not fail
		fmt.Fprint(p.out, withoutMaskedLinks(rendered.String()))
	} else {
		_ = prose.Render(p.out, []byte(text)) // failure reports it
	}
	p.put("</div>\n")
}

func (p htmlPage) reasoning(label, text string) {
	p.put("<details><summary>%s</summary>\n", label)
	p.prose(text)
	p.put("</details>\n")
}

func (p htmlPage) call(label string, parts []string) {
	p.put("<details><summary>%s</summary>\n", label)
	for _, part := range parts {
		p.put("<pre>\n%s</pre>\n", part)
	}
	p.put("</details>\n")
}

func (p htmlPage) steps(steps []timeline.Step) {
	p.put("<ul class=\"plan\">\n")
	for _, step := range steps {
		mark := "☐"
		if step.State == timeline.StepDone {
			mark = "☑"
		}
		p.put("<li>%s %s</li>\n", mark, step.Text)
	}
	p.put("</ul>\n")
}

func (p htmlPage) links(links []timeline.Link) {
	p.put("<ol class=\"note\">\n")
	for _, link := range links {
		if label := cmp.Or(link.Title, link.URL); strings.Contains(link.URL, secret.Mask) {
			p.put("<li>%s</li>\n", label)
		} else {
			p.put("<li><a href=\"%s\">%s</a></li>\n", link.URL, label)
		}
	}
	p.put("</ol>\n")
}

func (p htmlPage) note(text string) { p.put("<p class=\"note\">%s</p>\n", text) }

func (p htmlPage) pictures(name string, load func() []picture) bool {
	all := load()
	if len(all) == 0 {
		return false
	}
	p.put("<figure>")
	for _, one := range all {
		p.put(`<img alt="%s" src="data:%s;base64,%s">`, name, one.mediaType, base64.StdEncoding.EncodeToString(one.data))
	}
	p.put("<figcaption>%s</figcaption></figure>\n", name)
	return true
}
