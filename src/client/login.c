/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "client/login.h"

#include "client/agent.h"
#include "config.h"
#include "core/error.h"
#include "core/text.h"
#include "protocol/message.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define BUILD_COMMAND \
  "meson setup -Dwindow=false --prefix ~/.local _agent && meson install -C _agent"
#define LAST_LINES 3

enum
{
  SSH_FAILED = 255,
  NOT_EXECUTABLE = 126,
  NOT_FOUND = 127
};

const char *
sd_login_name (const SdLogin *self)
{
  return self->host ? self->host : g_get_host_name ();
}

static void
prepare_child (gpointer graphical)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  signal (SIGPIPE, SIG_DFL);
  /* With no terminal, any OpenSSH asks through SSH_ASKPASS. */
  if (graphical)
    setsid ();
}

static GStrv
make_environment (const SdLogin *self)
{
  g_autofree char *program = sd_program_path ("sdeck");
  GStrv environment = sd_environment ();

  if (!self->graphical || !self->host)
    return environment;
  environment = g_environ_setenv (environment, "SSH_ASKPASS", program, TRUE);
  environment = g_environ_setenv (environment, "SSH_ASKPASS_REQUIRE", "force", TRUE);
  return g_environ_setenv (environment, SD_ASKPASS_VARIABLE, self->host, TRUE);
}

/* The line means the same to sh, bash, zsh and tcsh. */
static char *
make_command (const SdLogin *self)
{
  const char *path = self->agent ? self->agent : "sdeck-agent";
  gboolean in_home = g_str_has_prefix (path, "~/");
  g_autofree char *quoted = g_shell_quote (in_home ? path + 2 : path);

  return g_strdup_printf (
      "exec /bin/sh -c 'PATH=$PATH:$HOME/.local/bin; exec \"%s$0\" --relay' %s\n",
      in_home ? "$HOME/" : "", quoted);
}

/* A login shell loads the site's modules. It gets its command on standard input, which works even
 * if a profile has replaced it with another shell; only fish would wait for the input to end. */
static const char login_shell[] = "exec /bin/sh -c 'case ${SHELL:=/bin/sh} in *fish) exec $SHELL "
                                  "-l -c \"exec /bin/sh\";; esac; "
                                  "exec $SHELL -l'";

gboolean
sd_login_start (const SdLogin *self, SdProcess *process, GError **error)
{
  /* It may use a master connection. As one, it would end the user's other sessions with sdeck. */
  const char *ssh[] = { "ssh",
                        "-TxC",
                        "-oRemoteCommand=none",
                        "-oClearAllForwardings=yes",
                        "-oControlMaster=no",
                        "-oServerAliveInterval=15",
                        "--",
                        self->host,
                        login_shell,
                        NULL };
  const char *outside[]
      = { "flatpak-spawn", "--host", "--watch-bus", "sh", "-c", login_shell, NULL };
  g_auto (GStrv) environment = make_environment (self);
  g_autofree char *command = make_command (self);

  if (!sd_process_start (process, self->host ? ssh : outside, environment, prepare_child,
                         GINT_TO_POINTER (self->graphical), error))
    return FALSE;
  /* If this fails, the process has ended, and says why. */
  (void) !write (process->input, command, strlen (command));
  return TRUE;
}

static gboolean
fail_mismatch (const SdLogin *self, const char *version, GError **error)
{
  return sd_fail (error, SD_ERROR_LOGIN,
                  _ ("The sdeck-agent on %s is from another build of sdeck (%.20s). There, in the "
                     "source of sdeck %s, run “%s”, and set the agent’s path to %s"),
                  sd_login_name (self), version, SD_VERSION, BUILD_COMMAND,
                  "~/.local/bin/sdeck-agent");
}

gboolean
sd_login_check (const SdLogin *self, const char *greeting, GError **error)
{
  g_autofree char *digest = sd_protocol_digest ();
  g_autofree char *ours = g_strconcat (SD_VERSION " ", digest, NULL);
  g_autofree char *version = g_strndup (greeting, strspn (greeting, G_CSET_DIGITS "."));

  return strcmp (greeting, ours) == 0 || fail_mismatch (self, version, error);
}

gboolean
sd_explain_lost_library (const char *complaints, int code, GError **error)
{
  const char *library = strstr (complaints, "shared libraries: libslurm");

  if (!library)
    return FALSE;
  library = strstr (library, "libslurm");
  sd_fail (error, code,
           _ ("sdeck-agent needs %.*s, which is not there. If Slurm comes as a module, load it at "
              "login. If Slurm was upgraded, build the agent again in sdeck’s source: “%s”"),
           (int) strspn (library, G_CSET_a_2_z G_CSET_DIGITS "."), library, BUILD_COMMAND);
  return TRUE;
}

/* A login banner comes first, and the cause last. */
static char *
last_lines (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_auto (GStrv) lines = g_strsplit (g_strstrip (valid), "\n", -1);
  GString *line = g_string_new (NULL);
  guint count = g_strv_length (lines);

  for (guint i = count - MIN (count, LAST_LINES); i < count; i++)
    if (*g_strstrip (lines[i]) && !g_str_has_prefix (SD_ASKPASS_ASKED, lines[i]))
      sd_append_line (g_string_append (line, line->len ? " " : ""), lines[i]);
  return g_string_free (g_string_truncate (line, line->len - g_str_has_suffix (line->str, ".")),
                        FALSE);
}

void
sd_login_explain (const SdLogin *self, int status, const char *printed, const char *complaints,
                  GError **error)
{
  g_autofree char *cause = last_lines (complaints);
  const char *name = sd_login_name (self);
  int code = WIFEXITED (status) ? WEXITSTATUS (status) : SSH_FAILED;
  /* Sites lock accounts and ban addresses after a few refused logins. */
  gboolean refused = g_regex_match_simple (
      SD_ASKPASS_ASKED "|Permission denied|Host key|[Aa]uthentication", complaints, G_REGEX_RAW, 0);

  if (strstr (complaints, SD_ASKPASS_DECLINED))
    sd_fail (error, SD_ERROR_LOGIN, _ ("The login to %s was cancelled"), name);
  else if (sd_explain_lost_library (complaints, SD_ERROR_LOGIN, error))
    return;
  else if (code == NOT_FOUND || code == NOT_EXECUTABLE)
    sd_fail (error, SD_ERROR_LOGIN,
             _ ("%s has no program %s. There, in the source of sdeck %s, run “%s”; or set the "
                "agent’s path under File ▸ Switch Cluster"),
             name, self->agent ? self->agent : "sdeck-agent", SD_VERSION, BUILD_COMMAND);
  else if (strstr (printed, ", for Slurm "))
    fail_mismatch (self, _ ("an older one"), error);
  else if (!self->host)
    sd_fail (error, SD_ERROR_LOGIN,
             _ ("This Flatpak reaches clusters over ssh: choose File ▸ Switch Cluster. To use this "
                "machine’s own Slurm instead, run “%s”"),
             "flatpak override --user --talk-name=org.freedesktop.Flatpak " SD_APP_ID);
  else if (code == SSH_FAILED)
    sd_fail (error, refused ? SD_ERROR_LOGIN : SD_ERROR_UNREACHABLE,
             _ ("Could not log in to %s: %s"), name, cause);
  else
    sd_fail (error, SD_ERROR_LOGIN, _ ("The login to %s ended before it ran sdeck-agent: %s"), name,
             *cause ? cause : _ ("it gave no reason"));
}
