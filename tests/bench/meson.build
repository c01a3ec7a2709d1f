# Whoever runs it copies it beside sdeck-agent, where the client looks for that.
executable('sdeck-bench-answers', 'answers.c', dependencies: client)
