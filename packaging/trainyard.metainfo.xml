<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>trainyard.desktop</id>
  <name>Trainyard</name>
  <summary>Train on Azure Machine Learning or on this computer</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT AND ISC</project_license>
  <description>
    <p>Trainyard checks a training job as you fill it in, submits it, and shows the logs and metrics of every rank live.</p>
  </description>
  <launchable type="desktop-id">trainyard.desktop</launchable>
  <provides>
    <binary>trainyard</binary>
    <binary>trainyard-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
