i18n.gettext(meson.project_name(), preset: 'glib', args: ['--keyword=SD_PLURAL:1,2'])
