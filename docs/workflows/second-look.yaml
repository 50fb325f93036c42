# A trigger: the agent answers, a model checks the answer, and the agent mends it if need be.
# Once added, this answers for the agent named below, until you switch it off.
name: Second look
trigger:
  agent_conversation: Assistant
steps:
  - ask: "{{ message }}"
    agent: Assistant
    as: draft
  - ask: |
      Question: {{ message }}

      Answer: {{ draft }}
    instructions: If the answer is right and complete, say only OK. Otherwise say what is wrong with it.
    as: verdict
  - if: upper(trim(verdict)) in ["OK", "OK."]
    then:
      - reply: "{{ draft }}"
  - ask: |
      {{ message }}

      A first answer was: {{ draft }}

      A reviewer said: {{ verdict }}

      Write a better answer, and mention neither.
    agent: Assistant
