package office

import "cmp"

func readPptx(main *part) {
	authors := map[string]string{}
	for _, kind := range []string{"commentAuthors", "authors"} {
		for _, author := range main.related(kind).root().elements() {
			authors[author.attr("id")] = author.attr("name")
		}
	}
	for id := range main.root().at("sldIdLst").all("sldId") {
		p := main.required(id.attr("id"))
		root := p.root()
		s := &slide{hidden: isFalse(root.attr("show")), notes: speakerNotes(p.related("notesSlide"))}
		p.shapes(s, root.at("cSld", "spTree"))
		addComment := func(n *node) {
			text := cmp.Or(n.at("text").value(), paragraphsOf(n.at("txBody")))
			s.body.block(p.comment(authors[n.attr("authorId")], text))
		}
		for comment := range p.related("comments").root().all("cm") {
			addComment(comment)
			for reply := range comment.all("reply") {
				addComment(reply)
			}
		}
		main.addSlide(s)
	}
}

// speakerNotes leaves out the placeholders that frame a printed notes page.
func speakerNotes(page *part) string {
	var notes flow
	for shape := range page.root().all("sp") {
		if role := shape.at("nvSpPr", "nvPr", "ph").attr("type"); role == "body" || role == "" {
			notes.block(page.textBody(shape.at("txBody"), false))
		}
	}
	return notes.String()
}
