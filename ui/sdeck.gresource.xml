<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sdeck/Sdeck">
    <file preprocess="xml-stripblanks">action-controls.ui</file>
    <file preprocess="xml-stripblanks">confirm.ui</file>
    <file preprocess="xml-stripblanks">details.ui</file>
    <file preprocess="xml-stripblanks">fetch-pane.ui</file>
    <file preprocess="xml-stripblanks">form.ui</file>
    <file preprocess="xml-stripblanks">help.ui</file>
    <file preprocess="xml-stripblanks">map-panel.ui</file>
    <file preprocess="xml-stripblanks">page-view.ui</file>
    <file preprocess="xml-stripblanks">room-controls.ui</file>
    <file preprocess="xml-stripblanks">strip.ui</file>
    <file preprocess="xml-stripblanks">table.ui</file>
    <file preprocess="xml-stripblanks">why-pane.ui</file>
    <file preprocess="xml-stripblanks">window.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
