<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sdeck/Sdeck">
    <file preprocess="xml-stripblanks">action-controls.ui</file>
    <file preprocess="xml-stripblanks">askpass.ui</file>
    <file preprocess="xml-stripblanks">confirm.ui</file>
    <file preprocess="xml-stripblanks">details.ui</file>
    <file preprocess="xml-stripblanks">editor.ui</file>
    <file preprocess="xml-stripblanks">fetch-pane.ui</file>
    <file preprocess="xml-stripblanks">form.ui</file>
    <file preprocess="xml-stripblanks">help.ui</file>
    <file preprocess="xml-stripblanks">history-controls.ui</file>
    <file preprocess="xml-stripblanks">map-panel.ui</file>
    <file preprocess="xml-stripblanks">page-view.ui</file>
    <file preprocess="xml-stripblanks">room-controls.ui</file>
    <file preprocess="xml-stripblanks">strip.ui</file>
    <file preprocess="xml-stripblanks">submit.ui</file>
    <file preprocess="xml-stripblanks">switcher.ui</file>
    <file preprocess="xml-stripblanks">table.ui</file>
    <file preprocess="xml-stripblanks">text-pane.ui</file>
    <file preprocess="xml-stripblanks">usage-pane.ui</file>
    <file preprocess="xml-stripblanks">why-pane.ui</file>
    <file preprocess="xml-stripblanks">window.ui</file>
    <file>style.css</file>
    <file>templates/1-single-core.sh</file>
    <file>templates/2-OpenMP.sh</file>
    <file>templates/3-MPI.sh</file>
    <file>templates/4-MPI-and-OpenMP.sh</file>
    <file>templates/5-GPU.sh</file>
    <file>templates/6-array.sh</file>
  </gresource>
</gresources>
