# Faults of the network, in the words of many clients. A re-run may cure them.
patterns:
  - id: network.name-not-resolved
    title: A host name could not be resolved
    category: network
    transient: true
    # A name with no dot is a service of the job's own, which a re-run will not bring.
    match:
      - '(?:Could not|Couldn.t|[Uu]nable to) resolve (?:host(?:name| address)?|proxy):? [''‘"]?(?P<name>[\w-]+(?:\.[\w-]+)+)'
      - '(?:Temporary failure (?:in name resolution|resolving)|temporary error \(try again later\)|Couldn.t resolve host name)'
      - 'getaddrinfo (?:EAI_AGAIN|ENOTFOUND) (?P<name>[\w-]+(?:\.[\w-]+)+)'
      - '\bdial tcp: lookup (?P<name>[\w-]+(?:\.[\w-]+)+)\S*(?: on \S+)? (?:no such host|server misbehaving)'
      - 'java\.net\.UnknownHostException: (?P<name>[\w-]+(?:\.[\w-]+)+)'
      - '(?:NameResolutionError\(|(?:dns error|Caused by): failed to lookup address|urlopen error \[Errno (?:-2|8|11001)\]|The remote name could not be resolved)'
    unless: &not-from-outside
      - '\blocalhost\b|\b127\.0\.0\.\d+\b(?!:53\b)|\[::1\](?!:53\b)|\b0\.0\.0\.0\b| ::1:\d|\bunix://|\.sock\b'
      - '\b40[134] (?:Not Found|Forbidden|Unauthorized|Client Error)|certificate (?:verify failed|has expired)'
      - '^\s*\S+\.\w+[:(]\d+[:,]\d+\)?: (?!\S+@v\d)|^\s*(?:[-+✓✔√] |> (?!Could not )|E  |raise |throw )|[Aa]ssert|\b[Ee]xpected\b'
      - 'Retrying \(Retry\(total=[1-9]'
      - '^\s*\d+\. ' # one of a link checker's list, where others may be dead for good
    advice: Re-run the job. If it fails again, check the address.
    examples:
      - 'curl: (6) Could not resolve host: downloads.example.com'
      - "E: Failed to fetch http://mirror.example.com/jq.deb  Temporary failure resolving 'mirror.example.com'"
      - 'Error: getaddrinfo EAI_AGAIN downloads.example.com'
      - 'go: Get "https://example.com/list": dial tcp: lookup example.com on 127.0.0.53:53: server misbehaving'
      - '  Caused by: failed to lookup address information: Name or service not known'
      - 'Caused by: java.net.UnknownHostException: repo.example.com'
      - 'urllib.error.URLError: <urlopen error [Errno -2] Name or service not known>'
    counter-examples: ['Error: getaddrinfo ENOTFOUND postgres', 'curl: (6) Could not resolve host: POST']

  - id: network.unreachable
    title: A host could not be reached
    category: network
    transient: true
    match:
      - 'curl: \((?:7|28)\) '
      - '(?:[Nn]etwork is unreachable|[Nn]o route to host|Connection timed out|TLS handshake timeout|Timeout was reached)'
      - '(?:Failed to connect to [\w-]+\.\S+ port \d|(?:Could not|Unable to) connect to [\w-]+\.[\w.-]+:(?:80|443|https?)\b|Failed to open TCP connection to [\w-]+\.\S+:443)'
      - '\b(?:dial|read) (?:tcp|udp)\b.*(?:i/o timeout|connection timed out|:443: connect: connection refused)'
      - '(?:Client\.Timeout exceeded while awaiting headers|request canceled while waiting for connection|timeout awaiting response headers)'
      - '\b(?:(?:connect|read|code|errno) (?:ETIMEDOUT|ENETUNREACH|EHOSTUNREACH|EAI_AGAIN|ERR_SOCKET_TIMEOUT|EIDLETIMEOUT)|ESOCKETTIMEDOUT|UND_ERR_CONNECT_TIMEOUT|ERR_PNPM_META_FETCH_FAIL)\b'
      - '(?:HTTPSConnectionPool\(.*(?:Read timed out|ConnectTimeoutError|NewConnectionError)|Retrying \(Retry\(total=0.*(?:Timeout|NewConnection|Protocol)Error|urlopen error (?:timed out|_ssl.*timed out)|The read operation timed out|CondaHTTPError: HTTP 000)'
      - '(?:Could not (?:transfer|GET|HEAD|get resource).*(?:timed out|Connection refused)|SocketTimeoutException: [Cc]onnect timed out|Net::OpenTimeout|Gem::RemoteFetcher::(?:UnknownHostError|FetchError.*timed out))'
      - '(?:error sending request for url .*timed out|download has timed out|A connection attempt failed because the connected party|keyserver receive failed: (?:Server indicated|Connection|Cannot assign|End of file))'
      - '(?:due to network timeout|ConnectTimeoutError: Connect Timeout Error|Failed to make request after \d+ attempts: Request timeout|Unable to make request: E(?:TIMEDOUT|CONNRESET|NOTFOUND)|^(?:Error: )?Request timeout: /)'
      - '(?:Get|Head|Post|Put) \\?"https://\S+ context deadline exceeded|Downloading from https://\S+ failed: timeout'
    unless: *not-from-outside
    advice: Re-run the job. If it fails again, check the address, and the service's status page.
    examples:
      - 'curl: (28) Operation too slow. Less than 1000 bytes/sec transferred the last 30 seconds'
      - 'ssh: connect to host git.example.com port 22: Connection timed out'
      - "fatal: unable to access 'https://git.example.com/a.git/': Failed to connect to git.example.com port 443"
      - 'Get "https://example.com/v2/": dial tcp 203.0.113.9:443: i/o timeout'
      - 'Get "https://example.com/v2/": net/http: request canceled while waiting for connection'
      - 'npm error code ETIMEDOUT'
      - 'main.go:4:2: example.com/barcode@v1.0.0: dial tcp 203.0.113.9:443: i/o timeout'
      - "urllib3.exceptions.ReadTimeoutError: HTTPSConnectionPool(host='example.com', port=443): Read timed out."
      - 'Caused by: java.net.SocketTimeoutException: connect timed out'
      - 'gpg: keyserver receive failed: Server indicated a failure'
      - '##[error]Failed to CreateArtifact: Unable to make request: ETIMEDOUT'
      - 'Error: Get "https://charts.example.com/index.yaml": context deadline exceeded'
    counter-examples:
      - 'curl: (7) Failed to connect to localhost port 8080: Connection refused'
      - 'AssertionError: no route to host'

  - id: network.connection-dropped
    title: A connection was dropped
    category: network
    transient: true
    match:
      - 'curl: \((?:16|18|35|52|55|56|92)\) (?!The requested URL returned error: 4)'
      - '(?:[Cc]onnection reset by peer|(?:SocketException|SSLException|Could not transfer .*): Connection reset|forcibly closed by the remote host)'
      - '\b(?:(?:read|write|code|errno) ECONNRESET|(?:failed, reason|RequestError): socket hang up|socket disconnected before secure TLS)'
      - '(?:RPC failed; (?:curl (?!22)|result=(?!22)|HTTP 5)|fatal: early EOF|unexpected disconnect while reading sideband|gnutls_handshake\(\) failed|GnuTLS recv error|SSL_ERROR_SYSCALL)'
      - '(?:Remote end closed connection without response|Connection broken: IncompleteRead|http\.client\.IncompleteRead|EOF occurred in violation of protocol)'
      - '(?:Premature end of Content-Length|Remote host (?:closed connection during|terminated the) handshake|SSL peer shut down incorrectly|NoHttpResponseException)'
      - '(?:stream error: stream ID \d+; INTERNAL_ERROR|http2: server sent GOAWAY|(?:Get|Head|Post|Put) "https://\S+ (?:unexpected )?EOF|was not closed cleanly|Error in the HTTP2 framing layer|Stream error in the HTTP/2 framing layer|Failure when receiving data from the peer|Transferred a partial file)'
      - '(?:transfer closed with outstanding read data|(?:kex|ssh)_exchange_identification: (?:Connection closed|read: )|client_loop: send disconnect: Broken pipe)'
      - '(?:connection closed before message completed|end of file before message length reached|peer closed connection without sending|SSL_(?:read|connect): .*unexpected eof|SSL error: (?:syscall failure|received early EOF)|SocketError: other side closed|SSL connect error \(|The response ended prematurely)'
      - '^E: Failed to fetch .*(?:Hash Sum mismatch|File has unexpected size|Connection failed|Error reading from server)'
    unless: *not-from-outside
    advice: Re-run the job. If it happens often, retry the download in the script.
    examples:
      - 'curl: (18) transfer closed with 1024 bytes remaining to read'
      - 'ConnectionResetError: [Errno 104] Connection reset by peer'
      - 'npm error code ECONNRESET'
      - 'fatal: early EOF'
      - 'http.client.RemoteDisconnected: Remote end closed connection without response'
      - 'javax.net.ssl.SSLHandshakeException: Remote host terminated the handshake'
      - 'go: example.com/barcode@v1.2.0: stream error: stream ID 7; INTERNAL_ERROR; received from peer'
      - 'kex_exchange_identification: Connection closed by remote host'
      - '  Caused by: connection closed before message completed'
      - '  SSL error: syscall failure: ; class=Os (2)'
      - 'E: Failed to fetch http://mirror.example.com/Packages.gz  Hash Sum mismatch'

  # A bare 500 is as often the project's own server, so it counts only in the words of a tool that downloads.
  - id: network.server-error
    title: A server answered with an error
    category: network
    transient: true
    match:
      - '(?:The requested URL returned error: |Unexpected HTTP response: |unexpected HTTP status: |Received status code |Server returned HTTP response code: |CondaHTTPError: HTTP |npm ERR! code E|npm error code E|ERR_PNPM_FETCH_|Response status code does not indicate success: )5\d\d\b'
      - '\b50[234]\)?:? \(?(?:Server Error: )?(?:Bad Gateway|Service (?:Temporarily )?Unavailable|Gateway Time-?out)'
      - '(?:Could not transfer .*(?:status(?: code)?|Return code is):? |Failed to fetch \S+ +|failed to get successful HTTP response .*got |Request failed \\?"|HTTP error |Curl error .*Status code: )5\d\d\b'
      - '(?:wget: server returned error: HTTP/[\d.]+ |\d ERROR |HTTP status server error \(|unexpected http status code: )50[234]\b'
      - '^(?:fatal: )?remote(?: error)?: (?:Internal Server Error|GitLab is currently unable to handle this request)'
      - '(?:batch response|LFS): (?:Fatal error: )?Server error'
      - 'too many 5\d\d error responses'
      # A gateway's status, on one line with the address of a download.
      - '^(?!.*(?i:\bwarn))(?=.*\bhttps://)(?=.*(?i:download|fetch|\bGET\b|import|install|resolve|\.(?:zip|tgz|tar|7z|whl|jar)\b)).*(?:[Ss]tatus(?: code)?:?|code|failed:|returned|HTTP(?: [Ee]rror)?:?| -)(?: 502| 503| 504| 520| 522| 524)\b'
      - '(?:[Ff]ailed to download|[Dd]ownload failed|[Ee]rror downloading|[Uu]nable to download)\b.*[ (]50[0234]\b(?![.,]\d| ?[kKMm]?[Bb]\b)'
      - 'Failed to resolve action download info\. Error: (?:Service Unavailable|Internal Server Error|Bad Gateway)|^(?:Error: )?(?:HttpError: )?(?:Service Unavailable|Bad Gateway|Gateway Time-?out)$'
      - '(?:We couldn.t respond to your request in time|No server is currently available to service your request|Deployment failed, try again later|Our services aren.t available right now)'
    unless: *not-from-outside
    advice: Re-run the job. If it fails again, look at the service's status page.
    examples:
      - 'curl: (22) The requested URL returned error: 503'
      - "   > Could not GET 'https://repo.example.com/b.pom'. Received status code 502 from server"
      - 'urllib.error.HTTPError: HTTP Error 502: Bad Gateway'
      - 'E: Failed to fetch http://mirror.example.com/jq.deb  500  Internal Server Error'
      - 'wget: server returned error: HTTP/1.1 502 Bad'
      - 'remote: Internal Server Error'
      - 'batch response: Fatal error: Server error: https://git.example.com/a.git/info/lfs/objects/batch'
      - 'error: GET https://registry.example.com/barcode - 504'
      - 'Failed to download the browser (HTTP 503)'
      - '##[error]Service Unavailable'
      - '##[error]Deployment failed, try again later.'
      - "OSError: Max retries exceeded (Caused by ResponseError('too many 503 error responses'))"
    counter-examples: ['curl: (22) The requested URL returned error: 404', 'expected 200 OK, got 503 Service Unavailable', 'https://shop.example.com/health returned 503']

  - id: network.rate-limit
    title: A rate limit was reached
    category: rate-limit
    transient: true
    match:
      - '(?:API rate limit exceeded|exceeded a secondary rate limit|toomanyrequests: |reached your (?:unauthenticated )?pull rate limit|403:? (?:Client Error: )?\(?rate limit exceeded)'
      - '\b429\)?:? \(?(?:Client Error: )?Too Many Requests'
      - '(?:returned error: |Unexpected HTTP response: |Received status code |npm ERR! code E|npm error code E)429\b'
    unless: '\blocalhost\b|\b127\.0\.0\.1\b|[Aa]ssert|\b[Ee]xpected\b|^\s*[-+>✓✔√] '
    advice: Re-run the job later. Logging in to the service usually raises the limit.
    examples:
      - 'Error response from daemon: toomanyrequests: You have reached your pull rate limit.'
      - 'HTTP Error 429: Too Many Requests'
      - 'curl: (22) The requested URL returned error: 429'

  - id: network.download-timed-out
    title: A download timed out
    category: network
    transient: true
    match: ['(?:Caused by:|cause:|[├╰]─▶) operation timed out$', '^\W*(?:context )?deadline exceeded$']
    context:
      - before: '(?:(?:[Ff]ailed to (?:fetch|download)|error sending request for url).*|^\W*")https://(?!localhost|127\.)'
        within: 5
        presence: required
    advice: Re-run the job. If it fails again, check the address, and the service's status page.
    examples: ["error: Failed to fetch: `https://downloads.example.com/tax/`\n  Caused by: operation timed out", "│ \"https://registry.example.com/v1\":\n│ context deadline exceeded"]
    counter-examples: ['Caused by: operation timed out']

  # Only in the cache's own words. A bare broken pipe is as often the project's own.
  - id: network.build-cache
    title: The build cache's server failed
    category: network
    transient: true
    match:
      - '^\s*sccache: (?:error|caused by): (?:Timed out waiting for server startup|Failed to (?:send data to or receive data from server|read response header)|Server startup failed: cache storage failed to read: Unexpected \(temporary\))'
      - '^\s*(?:sccache: )?caused by: error reading compile response from server'
      - '^ERROR: .*(?:Failed to query remote execution capabilities: (?:UNAVAILABLE|DEADLINE_EXCEEDED)|[Ll]ost inputs? no longer available remotely)'
    unless: *not-from-outside
    advice: Re-run the job. If it happens often, let the build go on without its cache.
    examples:
      - 'sccache: caused by: Failed to send data to or receive data from server'
      - 'caused by: error reading compile response from server'
      - 'ERROR: Failed to query remote execution capabilities: UNAVAILABLE: io exception'
    counter-examples: ['error: Broken pipe (os error 32)']

  - id: network.build-cache-gave-up
    title: The compiler's cache failed
    category: build
    rank: roll-up
    match: ['^\s*sccache: (?:error: failed to execute compile|caused by: )', '^caused by: (?:Failed to read response header|failed to fill whole buffer|Broken pipe)']
    examples: ['sccache: error: failed to execute compile', 'caused by: failed to fill whole buffer']

  - id: network.retrying
    title: A client tries again
    rank: retried
    match:
      - '^Warning: (?:Transient problem|Problem ).*Will retry in \d'
      - '^Waiting \d+ seconds before trying again'
      - '^The command ".*" failed\. Retrying, \d of \d\.$'
    examples:
      - 'Warning: Problem (retrying all errors). Will retry in 1 seconds. 3 retries left.'
      - Waiting 14 seconds before trying again
      - 'The command "./fetch.sh" failed. Retrying, 2 of 3.'

  - id: network.cut-archive
    title: An archive could not be unpacked
    category: build
    rank: roll-up
    match: '^(?:gzip: stdin: unexpected end of file|tar: (?:Child returned status|Error is not recoverable|Unexpected EOF in archive))'
    advice: Check the download that comes before it.
    examples: ['gzip: stdin: unexpected end of file']

  - id: network.last-words
    title: What clients print after an error, or while they wait
    rank: noise
    match:
      - '^(?:\}|\]|Node\.js v[\d.]+)$'
      - '^(?:This error happened while installing |Retrying in [\d.]+ seconds$|Chocolatey installed 0/|INFO: (?:Elapsed time: |\d+ process))'
      - '^(?:Giving up\.|Reading package lists\.\.\.(?: Done)?|Fetched [\d.,]+ \w?B in .*)$'
    examples: [Giving up.]

  - id: network.refused-for-good
    title: 'A request was answered with HTTP {status}'
    category: network
    rank: symptom
    match:
      - 'curl: \((?:22|56)\) The requested URL returned error: (?P<status>(?P<denied>40[13])|(?P<missing>404|410)|4(?!29)\d\d)'
      - '(?:^|\d )ERROR (?P<status>(?P<denied>40[13])|(?P<missing>404|410)): [A-Z]'
      - '^(?:Error: )*Unexpected HTTP response: (?P<status>(?P<denied>40[13])|(?P<missing>404|410))'
    # Scripts often carry on after these, so they count only where the step ends soon after.
    context: &ends-step [{after: 'exit(?:ed with| code| status)|^Build step |^Finished: |^Post job cleanup', within: 25, presence: required, shared: true}]
    generic: true
    advice:
      - 'HTTP {denied} means that the credentials are missing or not enough. A pull request from a fork gets no secrets.'
      - 'HTTP {missing} means that nothing is at that address. Check it, and any version in it.'
      - Check what the request sends.
    examples:
      - "curl: (22) The requested URL returned error: 404\nProcess completed with exit code 1."
      - "2024-05-01 10:00:00 ERROR 404: Not Found.\nProcess completed with exit code 1."
      - "Unexpected HTTP response: 403\nProcess completed with exit code 1."

  - id: network.certificate
    title: A certificate was not trusted
    category: network
    rank: symptom
    match: '(?:SSL certificate problem: |x509: certificate (?:signed by unknown|has expired)|PKIX path (?:building|validation) failed|server certificate verification failed)'
    context: *ends-step
    advice: Check that the server's certificate is in date, and that the image has current root certificates.
    examples: ["curl: (60) SSL certificate problem: certificate has expired\nProcess completed with exit code 1."]
