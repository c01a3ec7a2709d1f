/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The shape that "Find room" looks for, and the controller's own estimate on request. */
#include "core/answers/room.h"
#include "core/text.h"
#include "gui/pages/extras.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <glib/gi18n.h>
#include <string.h>

#define MOST_ESTIMATES 20

#define SD_TYPE_ROOM_CONTROLS (sd_room_controls_get_type ())
G_DECLARE_FINAL_TYPE (SdRoomControls, sd_room_controls, SD, ROOM_CONTROLS, GtkBox)

struct _SdRoomControls
{
  GtkBox parent;
  GtkGrid *fields;
  GtkLabel *note;
  GtkWidget *ask;
  SdPageView *view;
  SdContext *context;
  GVariant *values; /* NULL while they make no sense */
};

G_DEFINE_TYPE (SdRoomControls, sd_room_controls, GTK_TYPE_BOX)

static GVariant *
read_fields (SdRoomControls *self, GString *echoes, GError **error)
{
  g_auto (GVariantBuilder) values = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));

  for (const SdField *field = sd_room_fields; field->id; field++)
    {
      GtkWidget *entry = gtk_grid_get_child_at (self->fields, field - sd_room_fields, 1);
      const char *text = gtk_entry_get_text (GTK_ENTRY (entry));
      gboolean given = text[strspn (text, " \t")] && !*error;
      g_autoptr (GString) echo = g_string_new (NULL);
      g_autofree char *value = given ? sd_field_parse (field, text, NULL, 0, echo, error) : NULL;

      sd_widget_set_class (entry, GTK_STYLE_CLASS_ERROR, given && !value);
      if (value)
        g_variant_builder_add (&values, "{ss}", field->id, value);
      if (echo->len)
        sd_append_item (echoes, " · ", "%s: %s", _ (field->label), echo->str);
    }
  return *error ? NULL : g_variant_ref_sink (g_variant_builder_end (&values));
}

static void
on_changed (SdRoomControls *self)
{
  g_autoptr (GString) echoes = g_string_new (NULL);
  g_autoptr (GError) mistake = NULL;

  g_clear_pointer (&self->values, g_variant_unref);
  self->values = read_fields (self, echoes, &mistake);
  if (self->values && !sd_room_check (self->values, sd_context_snapshot (self->context), &mistake))
    g_clear_pointer (&self->values, g_variant_unref);
  sd_label_set (self->note, mistake       ? mistake->message
                            : echoes->len ? echoes->str
                                          : _ ("Describe a job to see where it fits now."));
  sd_widget_set_class (self->note, "mistake", mistake != NULL);
  sd_widget_set_class (self->note, GTK_STYLE_CLASS_DIM_LABEL, !mistake);
  gtk_widget_set_sensitive (self->ask, !mistake);
  /* The rows are then those of the last shape that made sense. */
  gtk_widget_set_sensitive (GTK_WIDGET (sd_page_view_table (self->view)), !mistake);
  if (self->values)
    sd_page_view_set_values (self->view, self->values);
}

typedef struct
{
  SdContext *context;
  GVariant *shape, *answered;
  SdPick *rooms;
} Question;

static void
question_free (gpointer data)
{
  Question *question = data;

  g_variant_unref (question->shape);
  g_variant_unref (question->answered);
  sd_pick_unref (question->rooms);
  g_free (question);
}

static char *
estimate (const Question *question, const char *partition)
{
  g_autofree char *request = sd_room_request (question->shape, partition);
  SdFetched fetched = { 0 };
  gint64 start;
  char *text;

  sd_agent_fetch (question->context->requests,
                  &(SdRequest){ SD_SOURCE_ESTIMATE, .object = request }, &fetched,
                  question->context->cancellable);
  start = fetched.records && fetched.records->len
              ? g_ascii_strtoll (((const SdPair *) fetched.records->pdata[0])->value, NULL, 10)
              : 0;
  text = fetched.error                ? g_strdup (fetched.error->message)
         : !start                     ? g_strdup (_ ("none"))
         : start <= fetched.taken + 2 ? g_strdup (_ ("at once"))
                                      : sd_format_time (start, fetched.taken);
  sd_fetched_clear (&fetched);
  return text;
}

static void
ask (gpointer data)
{
  Question *question = data;
  GVariantBuilder answered;

  g_variant_builder_init (&answered, G_VARIANT_TYPE ("a{ss}"));
  for (const SdField *field = sd_room_fields; field->id; field++)
    if (sd_values_get (question->shape, field->id))
      g_variant_builder_add (&answered, "{ss}", field->id,
                             sd_values_get (question->shape, field->id));
  for (guint i = 0; i < MIN (question->rooms->items->len, MOST_ESTIMATES); i++)
    {
      g_autofree char *id
          = g_strconcat ("estimate ", sd_row_key (question->rooms->items->pdata[i]), NULL);
      g_autofree char *text = estimate (question, sd_row_key (question->rooms->items->pdata[i]));

      g_variant_builder_add (&answered, "{ss}", id, text);
    }
  question->answered = g_variant_ref_sink (g_variant_builder_end (&answered));
}

static void
on_answered (gpointer owner, gpointer data)
{
  SdRoomControls *self = owner;
  Question *question = data;

  gtk_widget_set_sensitive (self->ask, self->values != NULL);
  if (self->values == question->shape)
    sd_page_view_set_values (self->view, question->answered);
}

static void
on_ask (SdRoomControls *self)
{
  SdTable *table = sd_page_view_table (self->view);
  Question *question = g_new (Question, 1);

  *question = (Question){ self->context, g_variant_ref (self->values), NULL,
                          sd_table_pick (table, !sd_table_count_selected (table)) };
  gtk_widget_set_sensitive (self->ask, FALSE);
  sd_work (self, ask, on_answered, question, question_free);
}

static void
sd_room_controls_finalize (GObject *object)
{
  g_clear_pointer (&SD_ROOM_CONTROLS (object)->values, g_variant_unref);
  G_OBJECT_CLASS (sd_room_controls_parent_class)->finalize (object);
}

static void
sd_room_controls_class_init (SdRoomControlsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sd_room_controls_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "room-controls.ui");
  gtk_widget_class_bind_template_child (widget_class, SdRoomControls, fields);
  gtk_widget_class_bind_template_child (widget_class, SdRoomControls, note);
  gtk_widget_class_bind_template_child (widget_class, SdRoomControls, ask);
}

static void
sd_room_controls_init (SdRoomControls *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (const SdField *field = sd_room_fields; field->id; field++)
    {
      GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 5, "hexpand", TRUE,
                                       "placeholder-text", _ (field->hint), NULL);

      sd_widget_set_accessible_name (entry, _ (field->label));
      g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_changed), self);
      gtk_grid_attach (self->fields,
                       g_object_new (GTK_TYPE_LABEL, "label", _ (field->label), "xalign", 0.0,
                                     "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                       field - sd_room_fields, 0, 1, 1);
      gtk_grid_attach (self->fields, entry, field - sd_room_fields, 1, 1, 1);
    }
  gtk_widget_show_all (GTK_WIDGET (self->fields));
  g_signal_connect_swapped (self->ask, "clicked", G_CALLBACK (on_ask), self);
}

void
sd_room_attach (SdPageView *view, SdContext *context)
{
  SdRoomControls *self = g_object_new (SD_TYPE_ROOM_CONTROLS, NULL);

  self->view = view;
  self->context = context;
  sd_page_view_add_controls (view, GTK_WIDGET (self));
  on_changed (self);
}
