<?xml version="1.0" encoding="utf-8" standalone="no"?>
<!--This file represents the results of running a test suite-->
<test-results name="/home/runner/work/shop/shop/T.dll" total="4" errors="1" failures="2" not-run="1" inconclusive="0" ignored="1" skipped="0" invalid="0" date="2026-12-29" time="17:14:54">
  <environment nunit-version="2.6.4.0" clr-version="4.0.30319.42000" os-version="Unix 7.3.0.793" platform="Unix" cwd="/home/runner/work/shop/shop" machine-name="vm" user="root" user-domain="vm" />
  <culture-info current-culture="" current-uiculture="" />
  <test-suite type="Assembly" name="/home/runner/work/shop/shop/T.dll" executed="True" result="Failure" success="False" time="0.112" asserts="0">
    <results>
      <test-suite type="Namespace" name="Shop" executed="True" result="Failure" success="False" time="0.105" asserts="0">
        <results>
          <test-suite type="TestFixture" name="StockTests" executed="True" result="Error" success="False" time="0.021" asserts="0">
            <failure>
              <message><![CDATA[SetUp : System.Exception : the database did not start]]></message>
              <stack-trace><![CDATA[at Shop.StockTests.Up () [0x00001] in <4d7a56d6179a4afe8ab4756a8ad665e7>:0
at (wrapper managed-to-native) System.Reflection.RuntimeMethodInfo.InternalInvoke(System.Reflection.RuntimeMethodInfo,object,object[],System.Exception&)
at System.Reflection.RuntimeMethodInfo.Invoke (System.Object obj, System.Reflection.BindingFlags invokeAttr, System.Reflection.Binder binder, System.Object[] parameters, System.Globalization.CultureInfo culture) [0x0007c] in <12b418a7818c4ca0893feeaaf67f1e7f>:0
]]></stack-trace>
            </failure>
            <results>
              <test-case name="Shop.StockTests.Reserves" executed="True" result="Failure" success="False" time="0.000" asserts="0">
                <failure>
                  <message><![CDATA[TestFixtureSetUp failed in StockTests]]></message>
                  <stack-trace />
                </failure>
              </test-case>
            </results>
          </test-suite>
          <test-suite type="TestFixture" name="TaxTests" executed="True" result="Failure" success="False" time="0.080" asserts="0">
            <results>
              <test-case name="Shop.TaxTests.Later" executed="False" result="Ignored">
                <reason>
                  <message><![CDATA[]]></message>
                </reason>
              </test-case>
              <test-case name="Shop.TaxTests.Rate" executed="True" result="Failure" success="False" time="0.018" asserts="1">
                <failure>
                  <message><![CDATA[  Expected: 20
  But was:  19
]]></message>
                  <stack-trace><![CDATA[at Shop.TaxTests.Rate () [0x00001] in <4d7a56d6179a4afe8ab4756a8ad665e7>:0
at (wrapper managed-to-native) System.Reflection.RuntimeMethodInfo.InternalInvoke(System.Reflection.RuntimeMethodInfo,object,object[],System.Exception&)
at System.Reflection.RuntimeMethodInfo.Invoke (System.Object obj, System.Reflection.BindingFlags invokeAttr, System.Reflection.Binder binder, System.Object[] parameters, System.Globalization.CultureInfo culture) [0x0007c] in <12b418a7818c4ca0893feeaaf67f1e7f>:0
]]></stack-trace>
                </failure>
              </test-case>
              <test-suite type="ParameterizedTest" name="Rounds" executed="True" result="Failure" success="False" time="0.002" asserts="0">
                <results>
                  <test-case name="Shop.TaxTests.Rounds(1.5d)" executed="True" result="Error" success="False" time="0.000" asserts="0">
                    <failure>
                      <message><![CDATA[System.InvalidOperationException : no rate]]></message>
                      <stack-trace><![CDATA[at Shop.TaxTests.Rounds (System.Double d) [0x00001] in <4d7a56d6179a4afe8ab4756a8ad665e7>:0
at (wrapper managed-to-native) System.Reflection.RuntimeMethodInfo.InternalInvoke(System.Reflection.RuntimeMethodInfo,object,object[],System.Exception&)
at System.Reflection.RuntimeMethodInfo.Invoke (System.Object obj, System.Reflection.BindingFlags invokeAttr, System.Reflection.Binder binder, System.Object[] parameters, System.Globalization.CultureInfo culture) [0x0007c] in <12b418a7818c4ca0893feeaaf67f1e7f>:0
]]></stack-trace>
                    </failure>
                  </test-case>
                </results>
              </test-suite>
              <test-case name="Shop.TaxTests.Zero" executed="True" result="Success" success="True" time="0.000" asserts="0" />
            </results>
          </test-suite>
        </results>
      </test-suite>
    </results>
  </test-suite>
</test-results>