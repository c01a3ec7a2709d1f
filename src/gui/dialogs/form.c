/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/dialogs/form.h"

#include "core/text.h"
#include "gui/context.h"
#include "gui/widgets.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct
{
  SdForm *form;
  const SdField *field;
  GtkWidget *editor; /* an entry, a check button or a combo box */
  GtkLabel *note;
  char *present; /* the value, and how it is typed; NULL where unknown */
  char *typed;
  gboolean touched;
  guint clicks;
} Row;

struct _SdForm
{
  GtkBox parent;
  GtkGrid *common, *rare;
  GtkWidget *more;
  GtkSizeGroup *labels;
  GPtrArray *rows;
  const SdField *mistaken;
  gboolean edits, filling, unfolding;
};

G_DEFINE_TYPE (SdForm, sd_form, GTK_TYPE_BOX)

static void
row_free (gpointer data)
{
  Row *row = data;

  g_free (row->present);
  g_free (row->typed);
  g_free (row);
}

static const char *
get_text (const Row *row)
{
  if (GTK_IS_ENTRY (row->editor))
    return gtk_entry_get_text (GTK_ENTRY (row->editor));
  if (GTK_IS_COMBO_BOX (row->editor))
    return gtk_combo_box_get_active (GTK_COMBO_BOX (row->editor)) < 0
               ? ""
               : gtk_combo_box_get_active_id (GTK_COMBO_BOX (row->editor));
  if (gtk_toggle_button_get_inconsistent (GTK_TOGGLE_BUTTON (row->editor)))
    return "";
  return gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (row->editor)) ? "1" : "0";
}

static void
set_text (Row *row, const char *text)
{
  if (GTK_IS_ENTRY (row->editor))
    gtk_entry_set_text (GTK_ENTRY (row->editor), text);
  else if (GTK_IS_COMBO_BOX (row->editor))
    gtk_combo_box_set_active_id (GTK_COMBO_BOX (row->editor), text);
  else
    g_object_set (row->editor, "active", *text == '1', "inconsistent", !*text, NULL);
}

/* A flag on which the targets differ goes round: on, off, and left as it is. */
static void
cycle_flag (Row *row)
{
  gtk_toggle_button_set_inconsistent (GTK_TOGGLE_BUTTON (row->editor), FALSE);
  if (!row->form->edits || row->present || ++row->clicks % 3)
    return;
  row->form->filling = TRUE;
  set_text (row, "");
  row->form->filling = FALSE;
}

static void
on_edited (Row *row)
{
  if (row->form->filling)
    return;
  row->touched = TRUE;
  if (GTK_IS_TOGGLE_BUTTON (row->editor))
    cycle_flag (row);
  g_signal_emit_by_name (row->form, "changed");
}

static void
on_suggestion (GtkMenuItem *item, Row *row)
{
  const char *choice = gtk_menu_item_get_label (item);
  g_auto (GStrv) members = g_strsplit_set (get_text (row), ", ", -1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; row->field->kind == SD_FIELD_SET && members[i]; i++)
    if (*members[i] && g_ascii_strcasecmp (members[i], choice) != 0)
      sd_append_item (text, ",", "%s", members[i]);
  if (!GTK_IS_CHECK_MENU_ITEM (item) || gtk_check_menu_item_get_active (GTK_CHECK_MENU_ITEM (item)))
    sd_append_item (text, ",", "%s", choice);
  set_text (row, text->str);
}

static void
on_suggest (GtkWidget *button, Row *row)
{
  const char *const *choices = g_object_get_data (G_OBJECT (button), "choices");
  g_autofree char *present = g_strdelimit (g_ascii_strup (get_text (row), -1), " ", ',');
  GtkWidget *menu = gtk_menu_new ();

  for (guint i = 0; choices[i]; i++)
    {
      g_autofree char *upper = g_ascii_strup (choices[i], -1);
      GtkWidget *item = row->field->kind == SD_FIELD_SET ? g_object_new (
                            GTK_TYPE_CHECK_MENU_ITEM, "active", sd_list_has (present, upper), NULL)
                                                         : gtk_menu_item_new ();

      g_object_set (item, "label", choices[i], "visible", TRUE, NULL);
      g_signal_connect (item, "activate", G_CALLBACK (on_suggestion), row);
      gtk_menu_shell_append (GTK_MENU_SHELL (menu), item);
    }
  sd_menu_pop_up (menu, row->editor,
                  &(GdkRectangle){ 0, 0, 1, gtk_widget_get_allocated_height (row->editor) });
}

static GStrv
list_choices (const SdField *field, SdSettings *settings)
{
  GPtrArray *choices;

  if (!(field->flags & SD_FIELD_REASON))
    return g_strsplit (sd_or_empty (field->choices), "|", -1);
  choices = g_ptr_array_new ();
  for (int site = FALSE; site <= TRUE; site++)
    {
      g_auto (GStrv) reasons
          = sd_settings_get_list (settings, site, SD_GENERAL, site ? "reasons" : "recent_reasons");

      for (guint i = 0; reasons[i]; i++)
        if (*reasons[i]
            && !g_ptr_array_find_with_equal_func (choices, reasons[i], g_str_equal, NULL))
          g_ptr_array_add (choices, g_strdup (reasons[i]));
    }
  g_ptr_array_add (choices, NULL);
  return (GStrv) g_ptr_array_free (choices, FALSE);
}

static GtkWidget *
make_entry (Row *row, GStrv choices)
{
  const SdField *field = row->field;
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0), *button;
  g_autofree char *name = NULL;

  row->editor
      = g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 24, "placeholder-text",
                      field->hint                        ? _ (field->hint)
                      : field->flags & SD_FIELD_REQUIRED ? _ ("required")
                                                         : NULL,
                      NULL);
  gtk_container_add (GTK_CONTAINER (box), row->editor);
  if (!choices[0])
    return box;
  button = gtk_button_new_with_label ("▾");
  sd_widget_set_accessible_name (button,
                                 name = g_strdup_printf (_ ("Choices for %s"), _ (field->label)));
  g_object_set_data_full (G_OBJECT (button), "choices", g_strdupv (choices),
                          (GDestroyNotify) g_strfreev);
  g_signal_connect (button, "clicked", G_CALLBACK (on_suggest), row);
  sd_widget_set_class (box, GTK_STYLE_CLASS_LINKED, TRUE);
  gtk_container_add (GTK_CONTAINER (box), button);
  return box;
}

static GtkWidget *
make_editor (Row *row, SdSettings *settings)
{
  g_auto (GStrv) choices = list_choices (row->field, settings);

  if (row->field->kind == SD_FIELD_FLAG)
    return row->editor = gtk_check_button_new_with_label (_ (row->field->label));
  if (row->field->kind != SD_FIELD_CHOICE)
    return make_entry (row, choices);
  row->editor = gtk_combo_box_text_new ();
  for (guint i = 0; choices[i]; i++)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (row->editor), choices[i], choices[i]);
  return row->editor;
}

static void
add_row (SdForm *self, const SdField *field, SdSettings *settings)
{
  GtkGrid *grid = field->flags & SD_FIELD_RARE ? self->rare : self->common;
  gboolean flag = field->kind == SD_FIELD_FLAG;
  GtkWidget *label
      = g_object_new (GTK_TYPE_LABEL, "label", flag ? "" : _ (field->label), "xalign", 1.0, NULL);
  Row *row = g_new0 (Row, 1);
  int line = self->rows->len;
  GtkWidget *editor;

  *row = (Row){ self, field };
  g_ptr_array_add (self->rows, row);
  gtk_size_group_add_widget (self->labels, label);
  gtk_grid_attach (grid, label, 0, line, 1, 1);
  gtk_grid_attach (grid, editor = make_editor (row, settings), 1, line, flag ? 2 : 1, 1);
  gtk_widget_set_valign (editor, GTK_ALIGN_CENTER);
  sd_widget_set_accessible_name (row->editor, _ (field->label));
  if (!flag)
    {
      row->note
          = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                          PANGO_WRAP_WORD_CHAR, "width-chars", 27, "max-width-chars", 27, NULL);
      gtk_grid_attach (grid, GTK_WIDGET (row->note), 2, line, 1, 1);
    }
  if (field->preset && !self->edits)
    set_text (row, field->preset);
  else if (flag && self->edits)
    set_text (row, "");
  g_signal_connect_swapped (row->editor, flag ? "toggled" : "changed", G_CALLBACK (on_edited), row);
  if (field->flags & SD_FIELD_RARE)
    gtk_widget_show (self->more);
}

void
sd_form_build (SdForm *self, const SdField *fields, gboolean edits, SdSettings *settings)
{
  self->edits = edits;
  for (const SdField *field = fields; field && field->id; field++)
    add_row (self, field, settings);
  gtk_widget_show_all (GTK_WIDGET (self->common));
  gtk_widget_show_all (GTK_WIDGET (self->rare));
  gtk_widget_set_visible (GTK_WIDGET (self), self->rows->len > 0);
}

void
sd_form_set_present (SdForm *self, GVariant *values)
{
  self->filling = TRUE;
  for (guint i = 0; i < self->rows->len; i++)
    {
      Row *row = self->rows->pdata[i];
      const char *value = sd_values_get (values, row->field->id);

      g_clear_pointer (&row->present, g_free);
      g_clear_pointer (&row->typed, g_free);
      row->present = g_strdup (value);
      row->typed = value ? sd_field_format (row->field, value) : NULL;
      if (!row->touched)
        set_text (row, value ? row->typed : "");
    }
  self->filling = FALSE;
  g_signal_emit_by_name (self, "changed");
}

void
sd_form_propose (SdForm *self, GVariant *values)
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      Row *row = self->rows->pdata[i];
      const char *value = sd_values_get (values, row->field->id);
      g_autofree char *text = value ? sd_field_format (row->field, value) : NULL;

      if (text)
        set_text (row, text);
    }
}

/* Returns the value to send, or NULL where there is none or @error is set. */
static char *
read_row (const Row *row, gint64 now, GString *echo, GError **error)
{
  const char *text = get_text (row);
  gboolean edits = row->form->edits, blank = !text[strspn (text, " \t")];
  g_autofree char *value = NULL;

  if (edits ? !row->touched || g_strcmp0 (text, row->typed) == 0 || (blank && !row->typed)
            : (blank && !(row->field->flags & SD_FIELD_REQUIRED))
                  || (row->field->kind == SD_FIELD_FLAG && *text == '0'))
    return NULL;
  value = sd_field_parse (row->field, text, row->present, now, echo, error);
  if (!value || (row->field->kind == SD_FIELD_SET ? !*value : g_strcmp0 (value, row->present) == 0))
    return NULL;
  if (edits && !echo->len)
    g_string_append (echo, *value ? _ ("changed") : _ ("cleared"));
  return g_steal_pointer (&value);
}

GVariant *
sd_form_values (SdForm *self, gint64 now, gboolean *valid)
{
  GVariantBuilder values;

  *valid = TRUE;
  self->mistaken = NULL;
  g_variant_builder_init (&values, G_VARIANT_TYPE ("a{ss}"));
  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = self->rows->pdata[i];
      g_autoptr (GString) echo = g_string_new (NULL);
      g_autoptr (GError) error = NULL;
      g_autofree char *value = read_row (row, now, echo, &error);
      gboolean wrong = error && row->touched;

      *valid &= !error;
      if (wrong && !self->mistaken)
        self->mistaken = row->field;
      if (value)
        g_variant_builder_add (&values, "{ss}", row->field->id, value);
      if (!row->note)
        continue;
      sd_label_set (row->note, wrong ? error->message : echo->str);
      atk_object_set_description (gtk_widget_get_accessible (row->editor),
                                  gtk_label_get_text (row->note));
      sd_widget_set_class (row->note, "mistake", wrong);
      sd_widget_set_class (row->note, GTK_STYLE_CLASS_DIM_LABEL, !wrong);
      sd_widget_set_class (row->editor, GTK_STYLE_CLASS_ERROR, wrong);
    }
  return g_variant_ref_sink (g_variant_builder_end (&values));
}

const char *
sd_form_hidden_mistake (SdForm *self)
{
  return self->mistaken && gtk_widget_get_visible (self->more) ? _ (self->mistaken->label) : NULL;
}

GtkSizeGroup *
sd_form_labels (SdForm *self)
{
  return self->labels;
}

void
sd_form_focus (SdForm *self)
{
  if (self->rows->len)
    gtk_widget_grab_focus (((Row *) self->rows->pdata[0])->editor);
}

static void
on_unfolded (SdForm *self)
{
  self->unfolding = gtk_expander_get_expanded (GTK_EXPANDER (self->more));
}

/* Otherwise the further fields would open out of sight. */
static void
scroll_to_more (SdForm *self)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (self->more, GTK_TYPE_VIEWPORT);
  int y;

  if (self->unfolding && viewport
      && gtk_widget_translate_coordinates (self->more, gtk_bin_get_child (GTK_BIN (viewport)), 0, 0,
                                           NULL, &y))
    gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)), y);
  self->unfolding = FALSE;
}

static void
sd_form_finalize (GObject *object)
{
  g_ptr_array_unref (SD_FORM (object)->rows);
  g_object_unref (SD_FORM (object)->labels);
  G_OBJECT_CLASS (sd_form_parent_class)->finalize (object);
}

static void
sd_form_class_init (SdFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sd_form_finalize;
  g_signal_new ("changed", SD_TYPE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "form.ui");
  gtk_widget_class_bind_template_child (widget_class, SdForm, common);
  gtk_widget_class_bind_template_child (widget_class, SdForm, rare);
  gtk_widget_class_bind_template_child (widget_class, SdForm, more);
}

static void
sd_form_init (SdForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->more, "notify::expanded", G_CALLBACK (on_unfolded), self);
  g_signal_connect_swapped (self->more, "size-allocate", G_CALLBACK (scroll_to_more), self);
  self->rows = g_ptr_array_new_with_free_func (row_free);
  self->labels = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
}
