# Kotlin, and Android's build tools.
patterns:
  - id: kotlin.error
    title: 'Kotlin compile error: {message}'
    category: compile
    match:
      - '^(?:e:|\[ERROR\]) (?:file://)?(?P<file>\S+\.kts?):(?: \()?(?P<line>\d+)(?::|, )(?P<column>\d+)\)?:? (?P<message>Unresolved reference:? ''?(?P<name>\w+).*|.+)'
      - '^(?P<file>\S+\.kts?):(?P<line>\d+):(?P<column>\d+): error: (?P<message>.+)'
      - '^e: (?P<message>warnings found and -Werror specified|\[ksp\] .+)'
    signature: '{message}'
    advice: Fix the first error; later ones often follow from it.
    examples:
      - log: "e: file:///shop/src/Cart.kt:4:12 Unresolved reference 'rate'."
        captures: {file: /shop/src/Cart.kt, line: 4, name: rate}
      - 'e: /shop/src/Cart.kt: (4, 12): Type mismatch: inferred type is String but Int was expected'
      - 'Cart.kt:4:12: error: expecting an element'

  - id: ktlint.violation
    title: ['ktlint {rule}: {message}', 'ktlint: {message}']
    category: lint
    match: '^\s*(?P<file>\S+\.kts?):(?P<line>\d+):(?P<column>\d+):? (?P<message>.+) \((?:(?P<rule>(?:[a-z-]+:)?[a-z-]+)|cannot be auto-corrected)\)$'
    unless: ': (?:warning|error): '
    advice: Run `ktlint --format`, or the `ktlintFormat` task, and fix by hand what is left.
    examples: ['/shop/src/Cart.kt:3:1: Unused import (standard:no-unused-imports)']

  - id: detekt.violation
    title: ['detekt {rule}: {message}', 'detekt {rule}']
    category: lint
    match:
      - '^\s*(?P<file>\S+\.kts?):(?P<line>\d+):(?P<column>\d+): (?P<message>.+) \[(?P<rule>[A-Z]\w+)\]$'
      - '^\s+(?P<rule>[A-Z]\w+) - (?P<message>.*\]) at (?P<file>\S+\.kts?):(?P<line>\d+):(?P<column>\d+)$'
    advice: Change the code to meet the rule, or suppress it with `@Suppress`.
    examples:
      - '/shop/src/Cart.kt:8:20: This expression contains a magic number. [MagicNumber]'
      - "\tMagicNumber - [total] at /shop/src/Cart.kt:8:20"

  - id: android.resource
    title: 'Android resource error: {message}'
    category: compile
    match:
      - '^\s*(?:ERROR: ?)?(?P<file>\S+?):(?:(?P<line>\d+)(?::[\d-]+)?:)? AAPT: error: (?P<message>.+)'
      - '^\s*(?P<file>\S+\.xml):(?P<line>\d+): error: (?P<message>(?:resource|attribute) \S+ .*not found.*)'
    signature: '{message}'
    advice: Check that the resource exists in this variant, and that `compileSdk` is new enough.
    examples:
      - 'ERROR: /shop/res/layout/cart.xml:9: AAPT: error: resource string/pay (aka shop:string/pay) not found.'
      - '  shop-main-5:/layout/cart.xml:9: error: resource string/pay (aka shop:string/pay) not found.'

  - id: android.lint
    title: 'Android lint {rule}: {message}'
    category: lint
    match: '^\s*(?P<file>\S+\.(?:kts?|java|xml|gradle|toml|properties)):(?P<line>\d+): Error: (?P<message>.+) \[(?P<rule>\w+)(?: from [^\]]+)?\]$'
    signature: '{rule} {message}'
    advice: Fix it, or suppress a false alarm with `@SuppressLint` or `tools:ignore`.
    command: ./gradlew lint
    examples: ['/shop/src/Cart.kt:21: Error: Call requires API level 26 (current min is 21) [NewApi]']

  - id: android.sdk
    title: 'The Android SDK is not ready: {message}'
    category: config
    match: '^\s*(?:> )?(?P<message>SDK location not found|Failed to install the following (?:Android )?SDK (?:packages|components).*|Failed to find (?:target with hash string|Build Tools revision) \S+|No version of NDK matched .+)'
    advice: Install the SDK packages and accept their licences before the build, and set `ANDROID_HOME`.
    examples: ['> SDK location not found. Define a valid SDK location with an ANDROID_HOME environment variable']

  - id: android.emulator
    title: The Android emulator did not start
    category: timeout
    rank: symptom
    match: ['Timeout waiting for emulator to boot', 'DeviceException: No connected devices!']
    advice: Re-run the job. If it happens again, check that the runner has hardware acceleration.
    examples: ['Error: Timeout waiting for emulator to boot.']
