- pattern: nuget.restore
  message: 'Unable to find package Shop.Tax. No packages exist with this id in source(s): local'
  file: Shop.csproj
