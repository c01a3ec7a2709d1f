/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Menu items made from the action table. */
#include "gui/dialogs/actions.h"
#include "gui/widgets.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkWidget *parent;
  SdContext *context;
  const SdAction *action; /* NULL for Undo */
  SdPick *pick;
} Choice;

static void
choice_free (gpointer choice)
{
  sd_pick_unref (((Choice *) choice)->pick);
  g_free (choice);
}

static void
on_chosen (gpointer data)
{
  Choice *choice = data;

  if (choice->action)
    sd_action_start (choice->parent, choice->context, choice->action, choice->pick, NULL);
  else
    sd_undo_start (choice->parent, choice->context, choice->pick->items);
}

void
sd_menu_add_action (GtkWidget *menu, GtkWidget *parent, SdContext *context, SdPick *pick,
                    const SdAction *action, const char *label, const char *refusal)
{
  g_autofree char *text = NULL;
  Choice *choice;

  if (context->read_only)
    return;
  if (!refusal)
    refusal = action ? sd_action_refusal (action, pick->snapshot->session, pick->items)
                     : sd_undo_refusal (context, pick->items);
  text = g_strdup_printf (refusal ? "%s  (%s)" : "%s", label, refusal);
  choice = g_new (Choice, 1);
  *choice = (Choice){ parent, context, action, sd_pick_ref (pick) };
  sd_menu_add (menu, text, refusal ? NULL : on_chosen, choice, choice_free);
}

void
sd_menu_add_actions (GtkWidget *menu, GtkWidget *parent, SdContext *context, SdPick *pick)
{
  const SdSession *session = pick->snapshot->session;

  if (pick->target == SD_TARGET_JOURNAL)
    sd_menu_add_action (menu, parent, context, pick, NULL, _ ("_Undo…"), NULL);
  for (const SdAction *action = sd_actions; action->id && !context->read_only; action++)
    {
      /* Someone who can change no node need not read fourteen times that they cannot. */
      if (action->target != pick->target
          || (action->target == SD_TARGET_NODE && session && session->role == SD_ROLE_USER
              && !g_str_equal (action->id, "node-drain")
              && !g_str_equal (action->id, "node-resume")))
        continue;
      if (action->flags & SD_ACTION_SECTION)
        sd_menu_add_separator (menu);
      sd_menu_add_action (menu, parent, context, pick, action, _ (action->label), NULL);
    }
}
