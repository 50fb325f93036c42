package office

import "strconv"

type docStyle struct {
	// builtIn is the number that a built-in style has in every language.
	builtIn, basedOn int
	properties       blob
}

func (d *doc) readStyles() {
	const paragraphKind = 1
	sheet := d.file.table(fibStshf)
	header := sheet.take(sheet.take(2).u16(0))
	for i := range header.u16(0) {
		size := sheet.take(2).u16(0)
		entry := sheet.take(min(size+size%2, len(sheet)))
		if size == 0 || entry.u16(2)&0xF != paragraphKind {
			continue
		}
		style := docStyle{builtIn: entry.u16(0) & 0xFFF, basedOn: entry.u16(2) >> 4}
		optional(func() {
			entry.take(header.u16(2))
			entry.take(2*entry.u16(0) + 4) // The name, its length and its terminator.
			style.properties = entry.slice(2, entry.u16(0)).from(2)
		})
		d.styles[i] = style
	}
}

func (d *doc) applyStyle(p *paragraphFormat, index, hops int) {
	const lastHeading, title = 9, 62
	style, ok := d.styles[index]
	if !ok || hops > maxStyleChain {
		return
	}
	d.applyStyle(p, style.basedOn, hops+1)
	d.applyParagraph(p, style.properties, 0)
	if style.builtIn >= 1 && style.builtIn <= lastHeading {
		p.heading = style.builtIn
	} else if style.builtIn == title {
		p.heading = 1
	}
}

func (d *doc) readLists() {
	const definitionSize, instanceSize, startsOverFlag, hasLevelFlag = 28, 16, 0x10, 0x20
	heads := d.file.table(fibPlfLst)
	count := heads.u16(0)
	// The levels follow the definitions, outside the size that the table declares.
	levels := d.file.tables.from(d.file.tableOffset(fibPlfLst) + 2 + count*definitionSize)
	definitions := map[int]*list{}
	for i := range count {
		head, definition := heads.slice(2+i*definitionSize, definitionSize), newList()
		for depth := range listLevels {
			if isSimple := head.u8(26)&1 != 0; depth == 0 || !isSimple {
				definition.levels[depth] = takeListLevel(&levels)
			}
		}
		definitions[head.i32(0)] = definition
	}

	overrides := d.file.table(fibPlfLfo)
	instances := overrides.take(instanceSize * overrides.take(4).i32(0))
	for number := 1; len(instances) > 0 && number < 1<<15; number++ {
		head, instance := instances.take(instanceSize), newList()
		if definition := definitions[head.i32(0)]; definition != nil {
			*instance = *definition
		}
		d.lists[number] = instance
		overrides.take(min(4, len(overrides)))
		for range head.u8(12) {
			override := overrides.take(8)
			flags := override.u8(4)
			depth := min(flags&0xF, listLevels-1)
			instance.restarts[depth] = flags&startsOverFlag != 0
			if flags&hasLevelFlag != 0 {
				instance.levels[depth] = takeListLevel(&overrides)
			} else if instance.restarts[depth] {
				instance.levels[depth].start = override.i32(0)
			}
		}
	}
}

func takeListLevel(b *blob) listLevel {
	const legalFlag = 4
	head := b.take(28)
	b.take(head.u8(24) + head.u8(25))
	var template []rune
	for _, c := range decodeUnits(b.take(2 * b.take(2).u16(0)).units(true)) {
		if c < listLevels {
			template = append(template, []rune("%"+strconv.Itoa(int(c)+1))...)
		} else {
			template = append(template, c)
		}
	}
	return listLevel{head.i32(0), numberStyle(head.u8(4)), string(template), head.u8(5)&legalFlag != 0}
}

// numberStyle names an MSONFC ([MS-OSHARED] 2.2.1.3).
func numberStyle(code int) string {
	return map[int]string{
		1: "upperRoman", 2: "lowerRoman", 3: "upperLetter", 4: "lowerLetter", 10: "ideographDigital", 11: "japaneseCounting",
		18: "decimalEnclosedCircle", 22: "decimalZero", 23: "bullet", 28: "decimalEnclosedCircleChinese",
		30: "ideographTraditional", 31: "ideographZodiac", 33: "taiwaneseCounting", 34: "ideographLegalTraditional",
		35: "taiwaneseCountingThousand", 37: "chineseCounting", 38: "chineseLegalSimplified", 39: "chineseCountingThousand", 255: "none",
	}[code]
}

func (d *doc) readFonts() {
	const nameOffset = 39
	table := d.file.table(fibSttbfFfn)
	for range table.take(4).u16(0) {
		d.fonts = append(d.fonts, table.take(table.take(1).u8(0)).from(nameOffset).utf16())
	}
}
