# Whoever runs it copies it beside sdeck-agent, where the client looks for that.
executable('sdeck-driver', 'driver.c', 'report.c', dependencies: client)
