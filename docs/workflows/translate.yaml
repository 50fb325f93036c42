# A tool: translate several texts, each in a request of its own.
name: Translate
description: Translates each of several texts into one language.
tool: translate
inputs:
  texts:
    type: list
    description: The texts to translate.
  language:
    type: text
    default: Traditional Chinese
steps:
  - for: text
    in: texts
    as: translations
    do:
      - ask: "{{ text }}"
        instructions: Translate the message into {{ language }}. Answer with the translation alone.
  - reply: '{{ join(translations, "\n\n") }}'
