package office

import (
	"fmt"
	"strings"
	"testing"
)

func run(text string) string { return "<w:r><w:t>" + text + "</w:t></w:r>" }

func fieldOf(code, result string) string {
	return `<r><fldChar fldCharType="begin"/></r>` + code + `<r><fldChar fldCharType="separate"/></r>` + result + `<r><fldChar fldCharType="end"/></r>`
}

var docxCases = []struct{ name, body, want string }{
	{"moved text shows once", "<p><moveFrom>" + run("old") + "</moveFrom><moveTo>" + run("new") + "</moveTo></p>", "new"},
	{"a deleted paragraph mark joins", "<p><pPr><rPr><del/></rPr></pPr>" + run("one ") + "</p><p>" + run("line") + "</p>", "one line"},
	{"a deleted row goes", "<tbl><tr><trPr><del/></trPr><tc><p>" + run("old") + "</p></tc></tr><tr><tc><p>" + run("new") + "</p></tc></tr></tbl>", "| new |\n| --- |"},
	{"nested field codes stay out", "<p>" + fieldOf("<r><instrText>IF </instrText></r>"+fieldOf("<r><instrText>PAGE</instrText></r>", run("1")), run("yes")) + "</p>", "yes"},
	{"a link field keeps its target", "<p>" + fieldOf(`<r><instrText>HYPERLINK \o "tip" "https://example.com/a b" \l "c"</instrText></r>`, run("here")) + "</p>", "[here](<https://example.com/a b#c>)"},
	{"a link within the document is text", `<p><hyperlink anchor="_Toc1">` + run("Steps") + "</hyperlink></p>", "Steps"},
	{"alternatives show once", "<p><r><AlternateContent><Choice><drawing><txbxContent><p>" + run("box") + "</p></txbxContent></drawing></Choice>" +
		"<Fallback><pict><txbxContent><p>" + run("box") + "</p></txbxContent></pict></Fallback></AlternateContent></r></p>", "box"},
	{"an equation keeps its shape", "<p><oMath><f><num>" + run("a+b") + "</num><den><sSup><e>" + run("x") + "</e><sup>" + run("2") + "</sup></sSup></den></f></oMath></p>", "(a+b)/(x^2)"},
	{"symbols and check boxes read", `<p><r><sym font="Symbol" char="F06D"/><t>g </t><fldChar fldCharType="begin"><ffData><checkBox><checked/></checkBox></ffData></fldChar><fldChar fldCharType="end"/></r></p>`, "μg ☒"},
	{"a lone picture is not empty", `<p><r><drawing><inline><docPr descr="A scan"/><pic/></inline></drawing></r></p>`, "[Picture: A scan]"},
}

func TestWordMarkup(t *testing.T) {
	for _, c := range docxCases {
		t.Run(c.name, func(t *testing.T) { wantText(t, docxOf(c.body, nil), c.want) })
	}
}

func TestNoteOfDeletedTextIsLeftOut(t *testing.T) {
	wantText(t, docxOf(`<p><del><r><footnoteReference id="1"/></r></del><r><t>kept</t><footnoteReference id="2"/></r></p>`, files{
		"footnotes": `<footnotes><footnote id="1"><p>` + run("old") + `</p></footnote><footnote id="2"><p>` + run("new") + `</p></footnote></footnotes>`,
	}), "kept[^1]\n\n[^1]: new")
}

func TestListsOfOneDefinitionCountOnUnlessRestarted(t *testing.T) {
	var body strings.Builder
	for _, id := range []int{1, 2, 3, 3} {
		fmt.Fprintf(&body, `<p><pPr><numPr><numId val="%d"/></numPr></pPr>%s</p>`, id, run("x"))
	}
	wantText(t, docxOf(body.String(), files{"numbering": `<numbering>
		<abstractNum abstractNumId="0"><lvl ilvl="0"><start val="1"/><numFmt val="upperRoman"/><lvlText val="%1."/></lvl></abstractNum>
		<num numId="1"><abstractNumId val="0"/></num><num numId="2"><abstractNumId val="0"/></num>
		<num numId="3"><abstractNumId val="0"/><lvlOverride ilvl="0"><startOverride val="9"/></lvlOverride></num></numbering>`,
	}), "I. x\nII. x\nIX. x\nX. x")
}

func TestChartsAndSmartArtKeepTheirText(t *testing.T) {
	wantText(t, docxOf(`<p><r><drawing><c:chart r:id="chart"/><dgm:relIds r:dm="diagramData"/></drawing></r></p>`, files{
		"chart": `<chartSpace><title><p>` + run("Sales") + `</p></title><ser><tx><v>Apples</v></tx>
			<cat><formatCode>m/d/yy</formatCode><pt idx="0"><v>45293</v></pt></cat><val><pt idx="0"><v>3.5</v></pt></val></ser></chartSpace>`,
		"diagramData": `<dataModel><ptLst><pt/><pt><t><p>` + run("Pick") + `</p></t></pt></ptLst></dataModel>`,
	}), "[Chart: Sales]\n\n|  | Apples |\n| --- | --- |\n| 2024-01-02 | 3.5 |\n\n[Diagram]\n\n- Pick")
}
